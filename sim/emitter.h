// An emitter as the user describes it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>

#include "sim/curve.h"
#include "sim/functors.h"

namespace mote::sim {

constexpr Limits kAmount{0, 1e12};
constexpr double kMaxSeconds = 1e9;

struct Rate {
  double amount = 1000;

  bool operator==(const Rate&) const = default;
  static constexpr const char* kName = "rate";
  static constexpr void describe(auto field) {
    field(&Rate::amount, Param{.key = kName,
                               .unit = "1/s",
                               .valid = kAmount,
                               .slider = {0, 1e6},
                               .help = "Births a second, evenly spaced."});
  }
};

struct Count {
  std::int64_t amount = 1000;

  bool operator==(const Count&) const = default;
  static constexpr const char* kName = "count";
  static constexpr void describe(auto field) {
    field(&Count::amount, Param{.key = kName,
                                .valid = kAmount,
                                .slider = {0, 1e6},
                                .help = "Particles alive in the steady state. Sets the rate to match."});
  }
};

struct Burst {
  std::int64_t amount = 1000;

  bool operator==(const Burst&) const = default;
  static constexpr const char* kName = "burst";
  static constexpr void describe(auto field) {
    field(&Burst::amount, Param{.key = kName,
                                .valid = kAmount,
                                .slider = {0, 1e6},
                                .help = "Particles born all at once, at the start time."});
  }
};

using Emission = std::variant<Rate, Count, Burst>;

enum class Draw : std::uint8_t { sprites, points };

// The names of an enum's values, in order.
constexpr std::array<const char*, 2> names_of(Draw /*value*/) { return {"sprites", "points"}; }

struct Emitter {
  std::string name = "emitter";
  Shape shape;
  Vec3 position;
  Emission emission;
  double start = 0;
  Range lifetime{2, 2};
  Vec3 direction{0, 1, 0};
  float spread = 0;
  Range speed{1, 1};

  Draw draw = Draw::sprites;
  Range size{0.02F, 0.02F};
  Color color;
  Range brightness{1, 1};
  float opacity = 1;
  Curve<Color> color_over_life{{0}, {Color{}}};
  Curve<float> opacity_over_life{{0.7F, 1}, {1, 0}};
  Curve<float> size_over_life{{0}, {1}};

  bool operator==(const Emitter&) const = default;
  static constexpr const char* kName = "emitter";
  static void describe(auto field) {
    describe_motion(field);
    describe_look(field);
  }

  static void describe_motion(auto field) {
    field(&Emitter::name,
          Param{.key = "name", .help = "Unique in the scene. It seeds the emitter's random draws."});
    field(&Emitter::shape, Param{.key = "shape", .help = "The region in which particles are born."});
    field(&Emitter::position, Param{.key = "position",
                                    .unit = "m",
                                    .valid = kAnywhere,
                                    .slider = {-10, 10},
                                    .help = "The centre of the shape."});
    field(&Emitter::emission, Param{.help = "How the number of particles is given."});
    field(&Emitter::start,
          Param{.key = "start",
                .unit = "s",
                .valid = {-kMaxSeconds, kMaxSeconds},
                .slider = {-10, 10},
                .help = "When the first particle is born. Below 0, the scene opens under way."});
    field(&Emitter::lifetime, Param{.key = "lifetime",
                                    .unit = "s",
                                    .valid = {0.001, 86400},
                                    .slider = {0.001, 10},
                                    .help = "How long a particle lives."});
    field(&Emitter::direction, Param{.key = "direction",
                                     .valid = kAnywhere,
                                     .slider = {-1, 1},
                                     .direction = true,
                                     .help = "The axis of the cone that particles leave in."});
    field(&Emitter::spread, Param{.key = "spread",
                                  .unit = "degrees",
                                  .valid = {0, 180},
                                  .slider = {0, 180},
                                  .help = "The cone's half-angle. 180 is every direction."});
    field(
        &Emitter::speed,
        Param{
            .key = "speed", .unit = "m/s", .valid = {0, 1e6}, .slider = {0, 30}, .help = "Speed at birth."});
  }

  static void describe_look(auto field) {
    field(
        &Emitter::draw,
        Param{
            .key = "draw",
            .help =
                "Sprites are soft discs. Points light one pixel each, and suit millions of tiny particles."});
    field(&Emitter::size, Param{.key = "size",
                                .unit = "m",
                                .valid = {0, 1e4},
                                .slider = {0, 0.5},
                                .help = "A particle's diameter."});
    field(&Emitter::color, Param{.key = "color", .valid = {0, 1}, .help = "A tint over the whole life."});
    field(&Emitter::brightness, Param{.key = "brightness",
                                      .valid = {0, 1e6},
                                      .slider = {0, 20},
                                      .help = "Multiplies the light given off. Above 1, particles glow."});
    field(&Emitter::opacity, Param{.key = "opacity",
                                   .valid = {0, 1},
                                   .slider = {0, 1},
                                   .help = "How much of a particle shows, over the whole life."});
    field(&Emitter::color_over_life, Param{.key = "color_over_life",
                                           .valid = {0, 1},
                                           .help = "Multiplies the colour, from birth to death."});
    field(&Emitter::opacity_over_life, Param{.key = "opacity_over_life",
                                             .valid = {0, 1},
                                             .slider = {0, 1},
                                             .help = "Multiplies the opacity, from birth to death."});
    field(&Emitter::size_over_life, Param{.key = "size_over_life",
                                          .valid = {0, 1000},
                                          .slider = {0, 4},
                                          .help = "Multiplies the size, from birth to death."});
  }
};

}  // namespace mote::sim
