// Any collider, as it stands and moves during one step.
#pragma once

#include "sim/functors.h"
#include "sim/response.h"

namespace mote::sim {

// A pose that changes evenly through one step.
struct Stride {
  Pose from;
  Pose to;               // its quaternion is on the near side of `from`'s
  Vec3 spin;             // radians a second
  float per_second = 0;  // 1 / the step's length, or 0 if it stands still

  // `seconds` are from the start of the step.
  [[nodiscard]] MOTE_HD Pose at(float seconds) const {
    if (per_second == 0) return from;
    const float share = seconds * per_second;
    return {mix(from.position, to.position, share),
            Rotation{mix(from.rotation.axis, to.rotation.axis, share),
                     mix(from.rotation.cosine, to.rotation.cosine, share)}
                .normalized()};
  }

  // Of the point that is `arm` from its centre.
  [[nodiscard]] MOTE_HD Vec3 velocity_at(Vec3 arm) const {
    return mad(to.position - from.position, per_second, cross(spin, arm));
  }

  static constexpr const char* kName = "stride";
  static constexpr void describe(auto field) {
    field(&Stride::from, Param{.key = "from"});
    field(&Stride::to, Param{.key = "to"});
    field(&Stride::spin, Param{.key = "spin"});
    field(&Stride::per_second, Param{.key = "per_second"});
  }
};

struct Surface {
  Vec3 point;
  Vec3 normal;
};

// Its functions take points in its own coordinates.
struct Solid {
  // A particle this many skins from a sticky surface is stuck, so that being stuck needs no flag.
  static constexpr float kStuckSkins = 3;

  Geometry geometry;
  Stride stride;
  float restitution = 0;
  float friction = 0;
  Response response = Response::bounce;

  // How far off the surface a particle is put: more than any rounding on the way to the world and back.
  [[nodiscard]] MOTE_HD float skin(Vec3 point) const {
    return 0x1p-19F * (taxicab_length(point) + taxicab_length(stride.from.position) + 0.5F);
  }

  [[nodiscard]] MOTE_APART float distance(Vec3 point) const {
    return visit_held(geometry, [point](const auto& form) { return form.distance(point); });
  }

  [[nodiscard]] MOTE_APART Vec3 normal(Vec3 point) const {
    return visit_held(geometry, [point](const auto& form) { return form.normal(point); });
  }

  [[nodiscard]] MOTE_APART Entry entry(Vec3 from, Vec3 to, bool glides) const {
    return visit_held(geometry, [&](const auto& form) { return form.entry(from, to, glides); });
  }

  // The nearest point that is `skins` outside. Only a mesh or a container's corner takes more than one move.
  [[nodiscard]] MOTE_HD Surface surface_near(Vec3 point, float skins = 1) const {
    return visit_held(geometry, [&](const auto& form) {
      Vec3 outward;
      MOTE_NO_UNROLL
      for (int move = 0; move < 8; ++move) {
        const float lack = mad(skins, skin(point), -form.distance(point));
        if (move > 0 && fabsf(lack) <= skin(point) / 2) break;
        outward = form.normal(point);
        point = mad(outward, lack, point);
      }
      return Surface{point, outward};
    });
  }

  [[nodiscard]] MOTE_APART Vec3 lifted(Vec3 point, float skins = 1) const {
    return surface_near(point, skins).point;
  }

  // False for nearly all particles, and cheap. `room` is the distance at `from`.
  [[nodiscard]] MOTE_HD bool is_within_reach(Vec3 from, Vec3 to, float room) const {
    return room <= mad(kStuckSkins, skin(from), taxicab_length(to - from));
  }

  static constexpr const char* kName = "solid";
  static constexpr void describe(auto field) {
    field(&Solid::geometry, Param{.key = "geometry"});
    field(&Solid::stride, Param{.key = "stride"});
    field(&Solid::restitution, Param{.key = "restitution"});
    field(&Solid::friction, Param{.key = "friction"});
    field(&Solid::response, Param{.key = "response"});
  }
};

// A solid at one moment, in the world's coordinates. It has what a Plane has.
struct PlacedSolid {
  const Solid& solid;
  Pose pose;

  [[nodiscard]] MOTE_HD float distance(Vec3 point) const { return solid.distance(pose.to_local(point)); }
  [[nodiscard]] MOTE_HD Vec3 normal_at(Vec3 point) const {
    return pose.rotation(solid.normal(pose.to_local(point)));
  }
  [[nodiscard]] MOTE_HD Vec3 surface_near(Vec3 point) const {
    return pose.to_world(solid.lifted(pose.to_local(point)));
  }
};

// The colliders that is_inside() and pushed_out() take.
struct SolidsAt {
  Row<Solid> solids;
  float seconds;  // from the start of the row's step

  template <class Visit>
  MOTE_HD void for_each(Visit visit) const {
    solids.for_each([&](const Solid& solid) { visit(PlacedSolid{solid, solid.stride.at(seconds)}); });
  }

  template <class Visit>
  MOTE_HD void for_each_hot(Visit visit) const {
    for_each(visit);
  }
};

}  // namespace mote::sim
