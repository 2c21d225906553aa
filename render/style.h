// All that a shader needs to know of one segment of an emitter, in rows of four words.
// shaders/particle.glsl names the rows.
#pragma once

#include <array>
#include <string>

#include "sim/look.h"
#include "sim/particle.h"
#include "sim/ring.h"

namespace mote::render {

// As aligned as any driver asks of a uniform block.
struct alignas(256) Style {
  static constexpr int kSamples = sim::Look::kSamples;
  // Values of `picture`. From 0 up, it is a layer of the textures.
  static constexpr float kDisc = -1;
  static constexpr float kPuff = -2;

  Style(const sim::EmitterLook& emitter, const sim::Segment& segment, float own_picture);
  // Says which birth each slot holds now.
  void follow(const sim::Ring& ring, std::uint32_t first_slot);

  // The constants that the shaders share with this struct, as GLSL.
  static std::string defines();

  std::uint64_t key = 0;
  std::uint64_t this_lap = 0;  // the birth number of the first slot, were it born on this lap of the ring

  std::uint64_t last_lap = 0;
  std::int64_t last_of_this_lap = 0;

  std::uint32_t positions;
  std::uint32_t velocities;
  std::uint32_t tints;
  std::uint32_t slots;

  sim::Range size;
  sim::Range brightness;

  sim::Range angle;  // in turns
  sim::Range spin;

  float slowest;
  float rows_per_speed;
  float stretch;
  float covers;  // 1 for alpha blending

  float picture;
  float width = 1;  // of the picture, as shares of its longer side
  float height = 1;
  float largest_size;  // for the host

  alignas(256) std::array<float4, kSamples> over_life;
  std::array<float4, kSamples> by_speed;
  std::array<float, kSamples> opacities{};  // 0 where light is only added
};

}  // namespace mote::render
