// How an emitter's particles are drawn. None of this moves them.
#pragma once

#include <array>
#include <cstdint>

#include "sim/curve.h"
#include "sim/param.h"

namespace mote::sim {

enum class Draw : std::uint8_t { sprites, points };

// The names of an enum's values, in order.
constexpr std::array<const char*, 2> names_of(Draw /*value*/) { return {"sprites", "points"}; }

struct EmitterLook {
  Draw draw = Draw::sprites;
  Range size{0.02F, 0.02F};
  Color color;
  Range brightness{1, 1};
  float opacity = 1;
  Curve<Color> color_over_life{{0}, {Color{}}};
  Curve<float> opacity_over_life{{0.7F, 1}, {1, 0}};
  Curve<float> size_over_life{{0}, {1}};
  Curve<Color> color_by_speed{{0}, {Color{}}};
  Range speed_range{0, 10};

  bool operator==(const EmitterLook&) const = default;
  static constexpr const char* kName = "look";
  static void describe(auto field) {
    field(
        &EmitterLook::draw,
        Param{
            .key = "draw",
            .help =
                "Sprites are soft discs. Points light one pixel each, and suit millions of tiny particles."});
    field(&EmitterLook::size, Param{.key = "size",
                                    .unit = "m",
                                    .valid = {0, 1e4},
                                    .slider = {0, 0.5},
                                    .help = "A particle's diameter."});
    field(&EmitterLook::color, Param{.key = "color", .valid = {0, 1}, .help = "A tint over the whole life."});
    field(&EmitterLook::brightness,
          Param{.key = "brightness",
                .valid = {0, 1e6},
                .slider = {0, 20},
                .help = "Multiplies the light given off. Above 1, particles glow."});
    field(&EmitterLook::opacity, Param{.key = "opacity",
                                       .valid = {0, 1},
                                       .slider = {0, 1},
                                       .help = "How much of a particle shows, over the whole life."});
    field(&EmitterLook::color_over_life, Param{.key = "color_over_life",
                                               .valid = {0, 1},
                                               .help = "Multiplies the colour, from birth to death."});
    field(&EmitterLook::opacity_over_life, Param{.key = "opacity_over_life",
                                                 .valid = {0, 1},
                                                 .slider = {0, 1},
                                                 .help = "Multiplies the opacity, from birth to death."});
    field(&EmitterLook::size_over_life, Param{.key = "size_over_life",
                                              .valid = {0, 1000},
                                              .slider = {0, 4},
                                              .help = "Multiplies the size, from birth to death."});
    field(&EmitterLook::color_by_speed,
          Param{.key = "color_by_speed",
                .valid = {0, 1},
                .help = "Multiplies the colour, from the low end of `speed_range` to the high."});
    field(&EmitterLook::speed_range, Param{.key = "speed_range",
                                           .unit = "m/s",
                                           .valid = {0, 1e6},
                                           .slider = {0, 30},
                                           .help = "The speeds that `color_by_speed` runs between."});
  }
};

}  // namespace mote::sim
