// The functors that choose which particles leave Mote, and turn them into records.
#pragma once

#include "sim/backend.h"
#include "sim/records/record.h"
#include "sim/step.h"

namespace mote::sim {

// An emitter's look over a life, in a table that is fine enough to stand for its curves.
struct LifeTable {
  static constexpr int kIntervals = 1000;  // so that keys at round times fall on samples

  std::array<float4, kIntervals + 1> color;  // linear light, and opacity in w
  std::array<float, kIntervals + 1> size_factor;
};

// sRGB levels by the square root of linear light. The curve itself would cost a CPU more than all the rest.
struct SrgbTable {
  static constexpr int kIntervals = 4095;

  std::array<std::uint8_t, kIntervals + 1> levels;

  [[nodiscard]] MOTE_HD std::uint8_t level_of(float linear) const {
    return levels[static_cast<int>(mad(sqrtf(lesser(greater(linear, 0), 1)), kIntervals, 0.5F))];
  }
};

// Whether a slot holds a live particle that survives thinning. A particle gets the same answer all its life.
struct IsKept {
  static constexpr auto kStream = static_cast<Stream>(255);

  Sweep sweep;
  std::uint64_t threshold;  // 2^32 keeps all

  MOTE_HD bool operator()(std::uint32_t index) const {
    return sweep.load(index).alive() &&
           Draws{sweep.spawn.key, sweep.ring.birth_number(sweep.rank_at(index))}.bits(kStream) < threshold;
  }
};

struct MakeRecord {
  Sweep sweep;
  const LifeTable* table;
  const SrgbTable* srgb;
  Range size;
  std::uint32_t emitter;
  std::uint32_t emitters;  // in the world

  MOTE_HD Record operator()(std::uint32_t index) const {
    const Particle particle = sweep.load(index);
    const Draws draws{sweep.spawn.key, sweep.ring.birth_number(sweep.rank_at(index))};
    const float place = particle.age() / particle.lifetime() * LifeTable::kIntervals;
    const int sample = static_cast<int>(lesser(place, LifeTable::kIntervals - 1));
    const auto between = [&](float from, float to) {
      return mad(to - from, place - static_cast<float>(sample), from);
    };
    const float4 from = table->color[sample];
    const float4 to = table->color[sample + 1];
    // Emitters take ids in turn, so ids stay distinct in programs that keep only their low 32 bits.
    const std::uint64_t id = draws.birth * emitters + emitter;
    return {particle.motion(),
            particle.age(),
            particle.lifetime(),
            draws.within(size, Stream::size) *
                between(table->size_factor[sample], table->size_factor[sample + 1]),
            {srgb->level_of(between(from.x, to.x)), srgb->level_of(between(from.y, to.y)),
             srgb->level_of(between(from.z, to.z)),
             static_cast<std::uint8_t>(mad(between(from.w, to.w), 255, 0.5F))},
            emitter,
            static_cast<std::uint32_t>(id),
            static_cast<std::uint32_t>(id >> 32U)};
  }
};

// Where those functors run. All pointers are to the back end's memory.
struct RecordKernels {
  // Lists the slots that are kept, in order, and returns their number.
  std::uint32_t (*select)(CUstream_st* stream, const IsKept& is_kept, std::uint32_t* indices);
  void (*make)(CUstream_st* stream, const MakeRecord& make_record, const std::uint32_t* indices,
               std::uint32_t count, Record* records);
};

RecordKernels cpu_record_kernels();
RecordKernels cuda_record_kernels();

}  // namespace mote::sim
