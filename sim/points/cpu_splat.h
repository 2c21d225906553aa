// PointPass::deposit() for a batch on the CPU, one stage at a time.
#pragma once

#include "sim/cpu_batch.h"
#include "sim/points/splat.h"

namespace mote::sim {

struct DepositLanes {
  Lanes<std::uint32_t> pixel, red, green, blue;

  Deposit operator[](std::size_t lane) const { return {pixel[lane], red[lane], green[lane], blue[lane]}; }
  void set(std::size_t lane, const Deposit& deposit) {
    pixel[lane] = deposit.pixel;
    red[lane] = deposit.red;
    green[lane] = deposit.green;
    blue[lane] = deposit.blue;
  }
};

inline DepositLanes deposits_of(const PointPass& pass, const Batch& batch) {
  const Splat& splat = pass.splat;
  const auto draws = [&](std::size_t lane) { return pass.draws_at(batch.index(lane)); };

  Lanes<int> row;
  batch.for_each_lane([&](std::size_t lane) { row[lane] = Splat::row_of(batch[lane], Jitter(draws(lane))); });
  Lanes<float4> look;  // whole rows, since copying one is much cheaper than gathering four floats
  for (std::size_t lane = 0; lane < batch.size(); ++lane) look[lane] = splat.table[row[lane]];
  if (const Tint* tints = pass.step.tints) {
    batch.for_each_lane([&](std::size_t lane) {
      store_streaming(&look[lane],
                      tinted(load_streaming(&look[lane]), linear_light_of(tints[batch.index(0) + lane])));
    });
  }
  if (splat.rows_per_speed != 0) {
    batch.for_each_lane([&](std::size_t lane) {
      row[lane] = splat.speed_row_of(batch[lane].motion().velocity, Jitter(draws(lane)));
    });
    for (std::size_t lane = 0; lane < batch.size(); ++lane)
      look[lane] = tinted(look[lane], splat.table[row[lane]]);
  }

  const auto drawn = [&](Range range, Stream stream) {
    Lanes<float> values;
    if (range.low == range.high) {
      values.fill(range.low);
    } else {
      batch.for_each_lane([&](std::size_t lane) { values[lane] = draws(lane).within(range, stream); });
    }
    return values;
  };
  const Lanes<float> size = drawn(splat.size, Stream::size);
  Lanes<float> brightness = drawn(splat.brightness, Stream::brightness);

  Vec3Lanes earlier;
  const bool blurs = splat.lens.shutter_seconds > 0;
  if (blurs) {
    batch.for_each_lane(
        [&](std::size_t lane) { earlier.set(lane, splat.exposed(batch[lane], draws(lane))); });
    Lanes<std::int32_t> inside = count_inside(pass.step.dynamics.planes, earlier, batch.size());
    count_inside(pass.solids_now(), earlier, batch.size(), inside);
    batch.for_each_lane([&](std::size_t lane) {
      earlier.set(lane, pick(inside[lane] > 0, batch.positions()[lane], earlier[lane]));
    });
  }
  const Vec3Lanes& positions = blurs ? earlier : batch.positions();
  if (splat.depths != nullptr) {
    batch.for_each_lane(
        [&](std::size_t lane) { brightness[lane] *= splat.is_hidden(positions[lane]) ? 0.0F : 1.0F; });
  }

  DepositLanes deposits;
  batch.for_each_lane([&](std::size_t lane) {
    const Traits traits{load_streaming(&look[lane]), size[lane], brightness[lane]};
    deposits.set(lane, splat(positions[lane], batch[lane].alive(), traits, Jitter(draws(lane))));
  });
  return deposits;
}

}  // namespace mote::sim
