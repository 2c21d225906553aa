// The forms of colliders, each in its own coordinates. Each has:
//
//   distance(point)         negative in the solid; outside, never more than the true distance
//   normal(point)           the way out of the solid
//   entry(from, to, glides) where a straight path from outside first meets the solid
//
// `glides` says that the path sets off along the surface, so a surface that curves towards it must not count
// as a new impact.
#pragma once

#include "sim/lattice.h"
#include "sim/table.h"

namespace mote::sim {

struct Entry {
  float fraction = 2;  // of the path; above 1 if it meets nothing
  Vec3 point;
};

constexpr Param kContainerParam{.key = "container", .help = "Keeps particles in, and not out."};
constexpr Limits kSolidSizes{1e-4, 1e6};

struct HalfSpace {
  Vec3 facing{0, 1, 0};
  float offset = 0;

  [[nodiscard]] MOTE_HD float distance(Vec3 point) const { return dot(point, facing) - offset; }
  [[nodiscard]] MOTE_HD Vec3 normal(Vec3 /*point*/) const { return facing; }

  [[nodiscard]] MOTE_HD Entry entry(Vec3 from, Vec3 to, bool /*glides*/) const {
    if (distance(to) >= 0) return {};
    const float fraction = distance(from) / (distance(from) - distance(to));
    return {fraction, mix(from, to, fraction)};
  }

  static constexpr const char* kName = "half_space";
  static constexpr void describe(auto field) {
    field(&HalfSpace::facing, Param{.key = "facing"});
    field(&HalfSpace::offset, Param{.key = "offset"});
  }
};

struct Ball {
  float radius = 0;
  float side = 1;  // -1 for a container

  [[nodiscard]] MOTE_HD float distance(Vec3 point) const { return side * (length(point) - radius); }
  [[nodiscard]] MOTE_HD Vec3 normal(Vec3 point) const { return direction_of(point, {0, 1, 0}) * side; }

  [[nodiscard]] MOTE_HD Entry entry(Vec3 from, Vec3 to, bool glides) const {
    const Vec3 path = to - from;
    const float square = dot(path, path);
    if (square == 0 || (side < 0 && (glides || distance(to) >= 0))) return {};
    // Measured from the path's closest point, which keeps a long path past a small ball exact.
    const float closest = -dot(from, path) / square;
    const Vec3 miss = mad(path, closest, from);
    const float depth = mad(radius, radius, -dot(miss, miss));
    if (side > 0 && (depth <= 0 || closest <= 0)) return {};
    const float fraction = greater(closest - side * sqrtf(greater(depth, 0) / square), 0);
    return {side < 0 ? lesser(fraction, 1) : fraction, mad(path, fraction, from)};
  }

  static constexpr const char* kName = "ball";
  static constexpr void describe(auto field) {
    field(&Ball::radius, Param{.key = "radius"});
    field(&Ball::side, Param{.key = "side"});
  }
};

struct Block {
  Vec3 half;
  float side = 1;  // -1 for a container

  [[nodiscard]] MOTE_HD float distance(Vec3 point) const {
    const Vec3 beyond = beyond_faces(point);
    return side * greater(beyond.x, greater(beyond.y, beyond.z));
  }

  [[nodiscard]] MOTE_HD Vec3 normal(Vec3 point) const {
    const Vec3 beyond = beyond_faces(point);
    const Vec3 axis = beyond.y >= beyond.x && beyond.y >= beyond.z ? Vec3{0, 1, 0}
                      : beyond.x >= beyond.z                       ? Vec3{1, 0, 0}
                                                                   : Vec3{0, 0, 1};
    return axis * (dot(point, axis) < 0 ? -side : side);
  }

  [[nodiscard]] MOTE_HD Entry entry(Vec3 from, Vec3 to, bool /*glides*/) const {
    // The path is in the box from the last face that it enters to the first that it leaves.
    Crossing in{-1, {}};
    Crossing out{2, {}};
    bool beside = false;
    const auto clip = [&](Vec3 axis) {
      const float start = dot(from, axis);
      const float travel = dot(to, axis) - start;
      const float reach = copysignf(dot(half, axis), travel);
      if (travel == 0) {
        beside |= fabsf(start) > fabsf(reach);
        return;
      }
      const Vec3 ahead = axis * copysignf(1, travel);
      if (const float at = (-reach - start) / travel; at > in.fraction) in = {at, ahead * -1};
      if (const float at = (reach - start) / travel; at < out.fraction) out = {at, ahead};
    };
    clip({1, 0, 0});
    clip({0, 1, 0});
    clip({0, 0, 1});
    if (side > 0 && (beside || in.fraction < 0 || in.fraction > out.fraction)) return {};
    // Put exactly on the face, since the rounding of a long path could reach through a thin slab.
    const Crossing met = side > 0 ? in : out;
    return {met.fraction, across(mix(from, to, met.fraction), met.face) + times(met.face, half)};
  }

  static constexpr const char* kName = "block";
  static constexpr void describe(auto field) {
    field(&Block::half, Param{.key = "half"});
    field(&Block::side, Param{.key = "side"});
  }

 private:
  struct Crossing {
    float fraction;
    Vec3 face;
  };

  [[nodiscard]] MOTE_HD Vec3 beyond_faces(Vec3 point) const {
    return Vec3{fabsf(point.x), fabsf(point.y), fabsf(point.z)} - half;
  }
};

// A mesh, as its distances on a lattice.
struct DistanceField {
  Table<float> distances;
  Lattice lattice;
  float scale = 1;  // of the stored distances
  float cell = 1;
  float margin = 1;  // at least a cell, which gives thin and open parts a thickness
  float side = 1;    // -1 for a container

  [[nodiscard]] MOTE_HD float distance(Vec3 point) const {
    const float blended = lattice.cell_at(lattice.within(point)).blend(distances.data()) * scale;
    const Vec3 beyond = beyond_lattice(point);
    return mad(side, copysignf(sqrtf(mad(blended, blended, dot(beyond, beyond))), blended), -margin);
  }

  [[nodiscard]] MOTE_HD Vec3 normal(Vec3 point) const {
    const Cell around = lattice.cell_at(lattice.within(point));
    const float middle = around.blend(distances.data());
    const auto slope = [&](Vec3 axis) {
      Cell end = around;
      end.share = across(around.share, axis);
      const float low = end.blend(distances.data());
      end.share = end.share + axis;
      return end.blend(distances.data()) - low;
    };
    const Vec3 within = direction_of({slope({1, 0, 0}), slope({0, 1, 0}), slope({0, 0, 1})}, {0, 1, 0});
    return direction_of(mad(within, fabsf(middle) * scale, beyond_lattice(point)), within) * side;
  }

  // Marches by the distance, and by half a cell at least, which no wall is thinner than.
  [[nodiscard]] MOTE_HD Entry entry(Vec3 from, Vec3 to, bool glides) const {
    constexpr int kMostStrides = 4096;
    const float slack = glides ? 0.3F * cell : 0;
    const float whole = length(to - from);
    float done = 0;
    float room = distance(from) + slack;
    MOTE_NO_UNROLL
    for (int stride = 0; stride < kMostStrides && done < 1; ++stride) {
      const float next = lesser(done + greater(room, cell / 2) / whole, 1);
      const float next_room = distance(mix(from, to, next)) + slack;
      if (next_room < 0) {
        const float fraction = mix(done, next, room / (room - next_room));
        return {fraction, mix(from, to, fraction)};
      }
      done = next;
      room = next_room;
    }
    return {};
  }

  static constexpr const char* kName = "distance_field";
  static constexpr void describe(auto field) {
    field(&DistanceField::distances, Param{.key = "distances"});
    field(&DistanceField::lattice, Param{.key = "lattice"});
    field(&DistanceField::scale, Param{.key = "scale"});
    field(&DistanceField::cell, Param{.key = "cell"});
    field(&DistanceField::margin, Param{.key = "margin"});
    field(&DistanceField::side, Param{.key = "side"});
  }

 private:
  [[nodiscard]] MOTE_HD Vec3 beyond_lattice(Vec3 point) const {
    return point - clamped(point, lattice.low, lattice.high);
  }
};

}  // namespace mote::sim
