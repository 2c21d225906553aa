// The functors that choose which particles leave Mote, and turn them into records.
#pragma once

#include "sim/backend.h"
#include "sim/particle.h"
#include "sim/random.h"
#include "sim/records/record.h"
#include "sim/ring.h"
#include "sim/tint.h"

namespace mote::sim {

// An emitter's look, in tables that are fine enough to stand for its curves.
struct LookTables {
  static constexpr int kIntervals = 1000;  // so that keys at round times fall on samples
  using Curve = std::array<float4, kIntervals + 1>;

  Curve color;     // over a life: linear light, and opacity in w
  Curve size;      // over a life: the factor in x
  Curve by_speed;  // a factor on the light

  // `share` is from 0 to 1.
  MOTE_HD static float4 at(const Curve& curve, float share) {
    const float place = clamped(share, 0, 1) * kIntervals;
    const int sample = static_cast<int>(lesser(place, kIntervals - 1));
    const auto between = [&](float from, float to) {
      return mad(to - from, place - static_cast<float>(sample), from);
    };
    const float4 from = curve[sample];
    const float4 to = curve[sample + 1];
    return {between(from.x, to.x), between(from.y, to.y), between(from.z, to.z), between(from.w, to.w)};
  }
};

// The sRGB curve both ways. Working it out would cost a CPU more than all the rest.
struct SrgbTables {
  static constexpr int kIntervals = 4095;

  std::array<float, 256> light_by_level;
  std::array<std::uint8_t, kIntervals + 1> level_by_root;  // the square root of the light

  [[nodiscard]] MOTE_HD std::uint8_t level_of(float light) const {
    return level_by_root[static_cast<int>(mad(sqrtf(clamped(light, 0, 1)), kIntervals, 0.5F))];
  }
};

// What a launched step has left in its slots.
struct SteppedSlots {
  const float4* positions;
  const float4* velocities;
  const Tint* tints;  // or null
  Ring ring;
  std::uint64_t key;
  std::uint32_t first;
  std::uint32_t count;

  [[nodiscard]] MOTE_HD Particle particle(std::uint32_t index) const {
    return {positions[index], velocities[index]};
  }
  [[nodiscard]] MOTE_HD Draws draws(std::uint32_t index) const {
    return {key, ring.birth_number(ring.rank_of(first + index))};
  }
};

// Whether a slot holds a live particle that survives thinning. A particle gets the same answer all its life.
struct IsKept {
  static constexpr auto kStream = static_cast<Stream>(255);

  SteppedSlots slots;
  std::uint64_t threshold;  // 2^32 keeps all

  MOTE_HD bool operator()(std::uint32_t index) const {
    return slots.particle(index).alive() && slots.draws(index).bits(kStream) < threshold;
  }
};

struct MakeRecord {
  SteppedSlots slots;
  const LookTables* look;
  const SrgbTables* srgb;
  Range size;
  Range speed_range;
  std::uint32_t emitter;
  std::uint32_t emitters;  // in the world

  [[nodiscard]] MOTE_HD std::array<std::uint8_t, 4> color_of(float life, float speed, Tint tint) const {
    const float4 color = LookTables::at(look->color, life);
    const float4 factor = LookTables::at(
        look->by_speed, (speed - speed_range.low) / greater(speed_range.high - speed_range.low, 1e-6F));
    const auto level = [&](float light, unsigned shift) {
      return srgb->level_of(light * srgb->light_by_level[(tint >> shift) & 255U]);
    };
    return {level(color.x * factor.x, 0), level(color.y * factor.y, 8), level(color.z * factor.z, 16),
            static_cast<std::uint8_t>(mad(color.w, 255, 0.5F))};
  }

  MOTE_HD Record operator()(std::uint32_t index) const {
    const Particle particle = slots.particle(index);
    const Draws draws = slots.draws(index);
    const float life = particle.age() / particle.lifetime();
    // Emitters take ids in turn, so ids stay distinct in programs that keep only their low 32 bits.
    const std::uint64_t id = draws.birth * emitters + emitter;
    return {particle.motion(),
            particle.age(),
            particle.lifetime(),
            draws.within(size, Stream::size) * LookTables::at(look->size, life).x,
            color_of(life, length(particle.motion().velocity),
                     slots.tints != nullptr ? slots.tints[index] : kWhite),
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
