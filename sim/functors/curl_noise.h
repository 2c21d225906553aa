// Turbulence as a sum of plane waves, after Kraichnan. Each wave pushes at right angles to the way that it
// travels, so it is the curl of another wave: the field has no divergence, and gathers particles nowhere.
// A wave costs nine instructions and reads no memory, where lattice noise would cost a hundred and more.
#pragma once

#include <array>
#include <cstdint>

#include "sim/motion.h"

namespace mote::sim {

struct Wave {
  Vec3 number;  // radians for each unit of length
  Vec3 swing;
  float phase;
  float pace;  // a whole number of turns in each lap of the clock
};

constexpr int kWavesInOctave = 6;

// The waves run along the six axes of an icosahedron, which share no period. Each octave is turned, and has
// about half the wavelength of the one before.
constexpr Wave wave_of(int octave, int index) {
  constexpr float kShort = 0.52573111F;
  constexpr float kLong = 0.85065081F;
  const float side = index % 2 == 0 ? 1 : -1;
  Vec3 number{0, side * kShort, kLong};
  Vec3 swing{0, side * kLong, -kShort};
  for (Vec3* vector : {&number, &swing}) {
    Vec3& v = *vector;
    for (int pair = 0; pair < index / 2; ++pair) v = {v.y, v.z, v.x};
    for (int turn = 0; turn <= octave; ++turn)
      v = {(4 * v.x + 7 * v.y - 4 * v.z) / 9, (8 * v.x - 4 * v.y + v.z) / 9, (v.x + 4 * v.y + 8 * v.z) / 9};
  }
  float scale = std::array{0.76F, 1.17F, 0.93F, 1.31F, 1.05F, 0.84F}.at(index);
  for (int finer = 0; finer < octave; ++finer) scale *= 2.03F;
  const int wave = octave * kWavesInOctave + index;
  return {{number.x * scale, number.y * scale, number.z * scale},
          swing,
          static_cast<float>(wave * wave * 7 % 44) / 7,
          side * static_cast<float>((23 + wave * 11 % 18) * (2 + octave))};
}

struct CurlNoise {
  static constexpr int kMaxOctaves = 6;

  float strength = 2;
  float size = 2;
  std::int64_t octaves = 3;
  float roughness = 0.5F;
  float evolution = 0.1F;

  // Each octave is a term of its own, so that the CPU can vectorise it over particles.
  template <class Visit>
  MOTE_HD void for_each_term(double seconds, Visit visit) const {
    constexpr float kTurn = 6.28318531F;
    constexpr double kTurnsInLap = 64;
    constexpr float kRootMeanSquare = 1.7320508F;  // of an octave's waves together
    // The clock wraps, so that day 7 has the precision of second 7.
    const double laps = seconds * (evolution / kTurnsInLap);
    const float clock = static_cast<float>(laps - rint(laps)) * kTurn;
    visit_octaves<0>(quick_quotient(kTurn, size), clock, strength * (1 / kRootMeanSquare), visit);
  }

  bool operator==(const CurlNoise&) const = default;
  static constexpr const char* kName = "curl_noise";
  static constexpr void describe(auto field) {
    field(&CurlNoise::strength,
          Param{.key = "strength",
                .unit = "m/s²",
                .valid = {-1e6, 1e6},
                .slider = {0, 20},
                .help =
                    "The usual acceleration of the largest swirls. Add drag to make particles follow them."});
    field(&CurlNoise::size, Param{.key = "size",
                                  .unit = "m",
                                  .valid = {1e-3, 1e6},
                                  .slider = {0.1, 10},
                                  .help = "The wavelength of the largest swirls."});
    field(&CurlNoise::octaves, Param{.key = "octaves",
                                     .valid = {1, kMaxOctaves},
                                     .slider = {1, kMaxOctaves},
                                     .help = "Layers of swirls, each half the size of the last."});
    field(&CurlNoise::roughness, Param{.key = "roughness",
                                       .valid = {0, 2},
                                       .slider = {0, 1},
                                       .help = "Each octave's strength, as a share of the last one's."});
    field(&CurlNoise::evolution, Param{.key = "evolution",
                                       .unit = "1/s",
                                       .valid = {0, 1000},
                                       .slider = {0, 1},
                                       .constant = true,
                                       .help = "How often the pattern renews itself. At 0 it stands still."});
  }

 private:
  template <int kOctave, int kIndex = 0>
  MOTE_HD static Vec3 waves(Vec3 at, float clock, Vec3 sum) {
    constexpr Wave kWave = wave_of(kOctave, kIndex);
    const float phase =
        mad(at.x, kWave.number.x,
            mad(at.y, kWave.number.y, mad(at.z, kWave.number.z, mad(clock, kWave.pace, kWave.phase))));
    sum = mad(kWave.swing, quick_sine(phase), sum);
    if constexpr (kIndex + 1 < kWavesInOctave) sum = waves<kOctave, kIndex + 1>(at, clock, sum);
    return sum;
  }

  template <int kOctave, class Visit>
  MOTE_HD void visit_octaves(float scale, float clock, float gain, Visit& visit) const {
    visit([=](const Motion& motion) { return waves<kOctave>(motion.position * scale, clock, {}) * gain; });
    if constexpr (kOctave + 1 < kMaxOctaves) {
      if (static_cast<int>(octaves) > kOctave + 1)
        visit_octaves<kOctave + 1>(scale, clock, gain * roughness, visit);
    }
  }
};

}  // namespace mote::sim
