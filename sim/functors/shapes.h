// Where in an emitter a particle is born. Each shape gives a uniform offset from the emitter's position.
#pragma once

#include "sim/random.h"

namespace mote::sim {

constexpr Limits kExtent{0, 1e6};

struct PointShape {
  MOTE_HD Vec3 operator()(const Draws& /*draws*/) const { return {}; }

  bool operator==(const PointShape&) const = default;
  static constexpr const char* kName = "point";
  static constexpr void describe(auto /*field*/) {}
};

struct SphereShape {
  float radius = 0.5F;

  MOTE_HD Vec3 operator()(const Draws& draws) const {
    // The largest of three draws has the density 3r² that fills a ball evenly, with no cube root.
    const float reach = greater(draws.unit(Stream::shape, 0),
                                greater(draws.unit(Stream::shape, 1), draws.unit(Stream::shape, 2)));
    return on_cap({0, 1, 0}, 2, draws.unit(Stream::shape, 3), draws.unit(Stream::shape, 4)) *
           (radius * reach);
  }

  bool operator==(const SphereShape&) const = default;
  static constexpr const char* kName = "sphere";
  static constexpr void describe(auto field) {
    field(&SphereShape::radius, Param{.key = "radius",
                                      .unit = "m",
                                      .valid = kExtent,
                                      .slider = {0, 5},
                                      .help = "Particles are born anywhere inside this radius."});
  }
};

struct BoxShape {
  Vec3 size{1, 1, 1};

  MOTE_HD Vec3 operator()(const Draws& draws) const {
    return {size.x * (draws.unit(Stream::shape, 0) - 0.5F), size.y * (draws.unit(Stream::shape, 1) - 0.5F),
            size.z * (draws.unit(Stream::shape, 2) - 0.5F)};
  }

  bool operator==(const BoxShape&) const = default;
  static constexpr const char* kName = "box";
  static constexpr void describe(auto field) {
    field(&BoxShape::size, Param{.key = "size",
                                 .unit = "m",
                                 .valid = kExtent,
                                 .slider = {0, 10},
                                 .help = "The full length of the box along x, y and z."});
  }
};

struct DiscShape {
  float radius = 0.5F;
  Vec3 normal{0, 1, 0};

  MOTE_HD Vec3 operator()(const Draws& draws) const {
    return around(normal, draws.unit(Stream::shape, 0)) * (radius * sqrtf(draws.unit(Stream::shape, 1)));
  }

  bool operator==(const DiscShape&) const = default;
  static constexpr const char* kName = "disc";
  static constexpr void describe(auto field) {
    field(&DiscShape::radius, Param{.key = "radius",
                                    .unit = "m",
                                    .valid = kExtent,
                                    .slider = {0, 5},
                                    .help = "Particles are born anywhere inside this radius."});
    field(&DiscShape::normal, Param{.key = "normal",
                                    .valid = kAnywhere,
                                    .slider = {-1, 1},
                                    .direction = true,
                                    .help = "The way the disc faces."});
  }
};

struct LineShape {
  float length = 1;
  Vec3 axis{1, 0, 0};

  MOTE_HD Vec3 operator()(const Draws& draws) const {
    return axis * (length * (draws.unit(Stream::shape) - 0.5F));
  }

  bool operator==(const LineShape&) const = default;
  static constexpr const char* kName = "line";
  static constexpr void describe(auto field) {
    field(&LineShape::length, Param{.key = "length",
                                    .unit = "m",
                                    .valid = kExtent,
                                    .slider = {0, 10},
                                    .help = "The full length, centred on the emitter's position."});
    field(&LineShape::axis, Param{.key = "axis",
                                  .valid = kAnywhere,
                                  .slider = {-1, 1},
                                  .direction = true,
                                  .help = "The way the line runs."});
  }
};

}  // namespace mote::sim
