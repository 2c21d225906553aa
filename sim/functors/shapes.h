// Where in an emitter a particle is born. Each shape is filled or covered evenly.
#pragma once

#include "sim/random.h"

namespace mote::sim {

struct Birthplace {
  Vec3 offset;   // from the emitter's position
  Vec3 outward;  // of length 1, or 0 where there is no such direction
};

constexpr Param extent_param(const char* key, const char* help) {
  return {.key = key, .unit = "m", .valid = {0, 1e6}, .slider = {0, 5}, .help = help};
}

constexpr Param kSurfaceParam{.key = "surface", .help = "Particles are born on the surface, and not inside."};

// The largest of n draws has the density that fills n dimensions evenly, with no root to take.
MOTE_HD float largest_draw(const Draws& draws, bool of_three) {
  const float of_two = greater(draws.unit(Stream::shape, 0), draws.unit(Stream::shape, 1));
  return of_three ? greater(of_two, draws.unit(Stream::shape, 2)) : of_two;
}

struct PointShape {
  MOTE_HD Birthplace operator()(const Draws& /*draws*/) const { return {}; }

  bool operator==(const PointShape&) const = default;
  static constexpr const char* kName = "point";
  static constexpr void describe(auto /*field*/) {}
};

struct SphereShape {
  float radius = 0.5F;
  bool surface = false;

  MOTE_HD Birthplace operator()(const Draws& draws) const {
    const Vec3 outward = on_cap({0, 1, 0}, 2, draws.unit(Stream::shape, 3), draws.unit(Stream::shape, 4));
    return {outward * (surface ? radius : radius * largest_draw(draws, true)), outward};
  }

  bool operator==(const SphereShape&) const = default;
  static constexpr const char* kName = "sphere";
  static constexpr void describe(auto field) {
    field(&SphereShape::radius, extent_param("radius", "The sphere's radius."));
    field(&SphereShape::surface, kSurfaceParam);
  }
};

struct BoxShape {
  Vec3 size{1, 1, 1};
  bool surface = false;

  MOTE_HD Birthplace operator()(const Draws& draws) const {
    const Vec3 inside = times(size, {draws.unit(Stream::shape, 0) - 0.5F, draws.unit(Stream::shape, 1) - 0.5F,
                                     draws.unit(Stream::shape, 2) - 0.5F});
    if (!surface) return {inside, direction_of(inside)};
    const Vec3 areas{size.y * size.z, size.z * size.x, size.x * size.y};
    const float face = draws.unit(Stream::shape, 3) * taxicab_length(areas);
    const float side = draws.unit(Stream::shape, 4) < 0.5F ? -1 : 1;
    const Vec3 outward = face < areas.x             ? Vec3{side, 0, 0}
                         : face < areas.x + areas.y ? Vec3{0, side, 0}
                                                    : Vec3{0, 0, side};
    return {mad(times(outward, size), 0.5F, across(inside, outward)), outward};
  }

  bool operator==(const BoxShape&) const = default;
  static constexpr const char* kName = "box";
  static constexpr void describe(auto field) {
    field(&BoxShape::size, extent_param("size", "The full length of the box along x, y and z."));
    field(&BoxShape::surface, kSurfaceParam);
  }
};

struct DiscShape {
  float radius = 0.5F;
  Vec3 normal{0, 1, 0};

  MOTE_HD Birthplace operator()(const Draws& draws) const {
    const Vec3 outward = around(normal, draws.unit(Stream::shape, 0));
    return {outward * (radius * sqrtf(draws.unit(Stream::shape, 1))), outward};
  }

  bool operator==(const DiscShape&) const = default;
  static constexpr const char* kName = "disc";
  static constexpr void describe(auto field) {
    field(&DiscShape::radius, extent_param("radius", "The disc's radius."));
    field(&DiscShape::normal, direction_param("normal", "The way the disc faces."));
  }
};

struct LineShape {
  float length = 1;
  Vec3 axis{1, 0, 0};

  MOTE_HD Birthplace operator()(const Draws& draws) const {
    return {axis * (length * (draws.unit(Stream::shape) - 0.5F)), around(axis, draws.unit(Stream::shape, 1))};
  }

  bool operator==(const LineShape&) const = default;
  static constexpr const char* kName = "line";
  static constexpr void describe(auto field) {
    field(&LineShape::length, extent_param("length", "The full length, centred on the emitter's position."));
    field(&LineShape::axis, direction_param("axis", "The way the line runs."));
  }
};

struct RingShape {
  float radius = 0.5F;
  float thickness = 0;
  Vec3 normal{0, 1, 0};
  bool surface = false;

  MOTE_HD Birthplace operator()(const Draws& draws) const {
    const Vec3 spoke = around(normal, draws.unit(Stream::shape, 2));
    const float reach = thickness / 2 * (surface ? 1 : largest_draw(draws, false));
    Vec3 section = around({0, 0, 1}, draws.unit(Stream::shape, 3));
    // The outer side of the tube is longer than the inner, so it gets more of the draws.
    if (draws.unit(Stream::shape, 4) * (2 * radius) > mad(section.x, reach, radius)) section.x = -section.x;
    const Vec3 from_core = mad(spoke, section.x, normal * section.y);
    return {mad(from_core, reach, spoke * radius), surface ? from_core : spoke};
  }

  bool operator==(const RingShape&) const = default;
  static constexpr const char* kName = "ring";
  static constexpr void describe(auto field) {
    field(&RingShape::radius, extent_param("radius", "From the centre to the middle of the tube."));
    field(&RingShape::thickness,
          extent_param("thickness", "The tube's diameter. At 0 the ring is a circle."));
    field(&RingShape::normal, direction_param("normal", "The way the ring faces."));
    field(&RingShape::surface, kSurfaceParam);
  }
};

struct ConeShape {
  float radius = 0.5F;
  float height = 1;
  Vec3 axis{0, 1, 0};
  bool surface = false;

  MOTE_HD Birthplace operator()(const Draws& draws) const {
    const Vec3 spoke = around(axis, draws.unit(Stream::shape, 3));
    const Vec3 to_base =
        mad(spoke, surface ? radius : radius * sqrtf(draws.unit(Stream::shape, 4)), axis * height);
    return {to_base * largest_draw(draws, !surface),
            direction_of(surface ? mad(spoke, height, axis * -radius) : to_base)};
  }

  bool operator==(const ConeShape&) const = default;
  static constexpr const char* kName = "cone";
  static constexpr void describe(auto field) {
    field(&ConeShape::radius, extent_param("radius", "The radius of the open end."));
    field(&ConeShape::height,
          extent_param("height", "From the tip, at the emitter's position, to the open end."));
    field(&ConeShape::axis, direction_param("axis", "The way the cone opens."));
    field(&ConeShape::surface, kSurfaceParam);
  }
};

}  // namespace mote::sim
