// How an emitter's particles are drawn. None of this moves them.
#pragma once

#include <array>
#include <cstdint>

#include "sim/curve.h"
#include "sim/file.h"
#include "sim/param.h"
#include "sim/texture.h"

namespace mote::sim {

enum class Draw : std::uint8_t { sprites, points, spheres };
enum class Blend : std::uint8_t { add, alpha };
enum class Sprite : std::uint8_t { disc, puff };

// The names of an enum's values, in order.
constexpr std::array<const char*, 3> names_of(Draw /*value*/) { return {"sprites", "points", "spheres"}; }
constexpr std::array<const char*, 2> names_of(Blend /*value*/) { return {"add", "alpha"}; }
constexpr std::array<const char*, 2> names_of(Sprite /*value*/) { return {"disc", "puff"}; }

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
  Blend blend = Blend::add;
  Sprite sprite = Sprite::disc;
  File<Texture> texture;
  Range angle;
  Range spin;
  float stretch = 0;
  float trail = 0;
  float trail_width = 1;
  std::int64_t trail_segments = 12;

  bool operator==(const EmitterLook&) const = default;
  static constexpr const char* kName = "look";
  static void describe(auto field) {
    describe_light(field);
    describe_sprite(field);
    describe_trail(field);
  }

  static void describe_light(auto field) {
    field(&EmitterLook::draw,
          Param{.key = "draw",
                .help = "Sprites face the camera. Points light one pixel each, and suit millions of tiny "
                        "particles. Spheres are solid and shaded."});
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

  static void describe_sprite(auto field) {
    using E = EmitterLook;
    field(&E::blend,
          Param{.key = "blend",
                .help = "Sprites add light, as sparks do, or cover what is behind them, as smoke does."});
    field(&E::sprite,
          Param{.key = "sprite", .help = "A soft disc, or a puff of smoke that differs for each."});
    field(&E::texture, Param{.key = "texture",
                             .optional = true,
                             .help = "A PNG file to draw in place of `sprite`, relative to the scene file."});
    field(&E::angle, Param{.key = "angle",
                           .unit = "degrees",
                           .valid = {-360, 360},
                           .slider = {-180, 180},
                           .help = "How far a texture or a puff is turned at birth, anticlockwise."});
    field(&E::spin, Param{.key = "spin",
                          .unit = "degrees/s",
                          .valid = {-1e5, 1e5},
                          .slider = {-360, 360},
                          .help = "How fast a texture or a puff turns."});
    field(&E::stretch,
          Param{.key = "stretch",
                .unit = "s",
                .valid = {0, 10},
                .slider = {0, 0.2},
                .help = "Spreads a particle back along its velocity, by this much of its travel."});
  }

  static void describe_trail(auto field) {
    using E = EmitterLook;
    field(&E::trail, Param{.key = "trail",
                           .unit = "s",
                           .valid = {0, 86400},
                           .slider = {0, 2},
                           .help = "How much of its past path a particle shows, as a ribbon that fades."});
    field(&E::trail_width, Param{.key = "trail_width",
                                 .valid = {0, 1000},
                                 .slider = {0, 2},
                                 .help = "The ribbon's width, as a share of the particle's size."});
    field(&E::trail_segments,
          Param{.key = "trail_segments",
                .valid = {1, 256},
                .slider = {1, 64},
                .help = "The most pieces that a trail is made of. Each takes 32 bytes a particle."});
  }
};

inline bool is_blended(const EmitterLook& look) { return look.blend == Blend::alpha; }

}  // namespace mote::sim
