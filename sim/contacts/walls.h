// How colliders stop a sphere. Unlike its neighbours they do not give, so no load presses it into one.
#pragma once

#include "sim/dynamics.h"

namespace mote::sim {

MOTE_HD Response response_of(const Plane& /*plane*/) { return Response::bounce; }
MOTE_HD Response response_of(const PlacedSolid& placed) { return placed.solid.response; }
MOTE_HD Plane surface_of(const Plane& plane) { return plane; }
MOTE_HD const Solid& surface_of(const PlacedSolid& placed) { return placed.solid; }
MOTE_HD Vec3 velocity_of(const Plane& /*plane*/, Vec3 /*point*/) { return {}; }
MOTE_HD Vec3 velocity_of(const PlacedSolid& placed, Vec3 point) {
  return placed.solid.stride.velocity_at(point - placed.pose.position);
}

// One sub-step of one sphere among the colliders.
struct WallStep {
  enum class Fate : std::uint8_t {
    none,
    displaced,  // moved so far that it may have landed inside other spheres
    killed,
  };

  Leg leg;
  Motion start;
  Motion end;    // at first, where it would be if there were no colliders
  float radius;  // how far its centre stays from them
  float slack;   // how much further than that the colliders have been grown
  Fate fate = Fate::none;

  MOTE_HD void among(const Dynamics& dynamics, std::integral_constant<Tier, Tier::plain> /*tier*/) {
    push_out_of(dynamics.planes);
  }

  MOTE_HD void among(const Dynamics& dynamics, std::integral_constant<Tier, Tier::full> /*tier*/) {
    const Row<Solid> solids = dynamics.solids.at(leg.step);
    if (solids.count == 0) return push_out_of(dynamics.planes);
    solids.for_each([&](const Solid& solid) { follow_path(solid); });
    const Vec3 unpushed = end.position;
    push_out_of(SolidsAt{solids, leg.end()});
    if (fate != Fate::displaced) return;
    // One that could get out only through another collider is crushed.
    SolidsAt{solids, leg.end()}.for_each([&](const PlacedSolid& placed) {
      const Vec3 from = placed.pose.to_local(unpushed);
      if (gap_to(placed.solid, from) > -radius / 2 &&
          free_share(placed.solid, from, placed.pose.to_local(end.position)) < 1)
        fate = Fate::killed;
    });
  }

 private:
  template <class Collider>
  [[nodiscard]] MOTE_HD float gap_to(const Collider& collider, Vec3 point) const {
    return collider.distance(point) + slack;
  }

  // How much of a straight path the sphere covers before it is well into the solid. No solid is so thin that
  // a stride of half a radius could miss it.
  [[nodiscard]] MOTE_HD float free_share(const Solid& solid, Vec3 from, Vec3 to) const {
    constexpr int kMostStrides = 256;
    const float whole = length(to - from);
    float done = 0;
    MOTE_NO_UNROLL
    for (int stride = 0; stride < kMostStrides && done < 1; ++stride) {
      const float gap = gap_to(solid, mix(from, to, done));
      if (stride > 0 && gap < -radius / 4) break;
      done += greater(gap, radius / 2) / whole;
    }
    return lesser(done, 1);
  }

  // Holds a sphere that is stuck, and stops one that is fast enough to pass through.
  MOTE_HD void follow_path(const Solid& solid) {
    const bool sticky = solid.response == Response::stick;
    const auto is_short = [this](Vec3 path) { return dot(path, path) < radius * radius / 4; };
    if (!sticky && solid.stride.per_second == 0 && is_short(end.position - start.position)) return;
    const Vec3 from = solid.stride.at(leg.start).to_local(start.position);
    const PlacedSolid placed{solid, solid.stride.at(leg.end())};
    if (sticky && gap_to(solid, from) < radius / 100) {
      const Vec3 held = solid.stride.per_second == 0 ? start.position : placed.pose.to_world(from);
      end = {held, velocity_of(placed, held)};
      return;
    }
    const Vec3 to = placed.pose.to_local(end.position);
    if (is_short(to - from)) return;
    if (const float share = free_share(solid, from, to); share < 1)
      end.position = placed.pose.to_world(mix(from, to, share));
  }

  template <class Colliders>
  MOTE_HD void push_out_of(const Colliders& colliders) {
    constexpr int kMostPasses = 32;
    constexpr int kPlainPasses = 4;
    const Vec3 unpushed = end.position;
    const float rounding = 0x1p-20F * (taxicab_length(unpushed) + radius);
    float deepest = 0;
    // Leaving one wall of a corner can enter the other, so go round again.
    MOTE_NO_UNROLL
    for (int pass = 0; pass < kMostPasses; ++pass) {
      deepest = 0;
      colliders.for_each([&](const auto& collider) {
        const float depth = -gap_to(collider, end.position);
        if (depth <= (pass == 0 ? 0 : rounding)) return;
        deepest = greater(depth, deepest);
        meet(collider, depth, pass >= kPlainPasses);
      });
      if (deepest == 0) break;
    }
    const Vec3 push = end.position - unpushed;
    if (deepest > radius / 20) fate = Fate::killed;
    if (fate == Fate::none && dot(push, push) > radius * radius) fate = Fate::displaced;
  }

  template <class Collider>
  MOTE_HD void meet(const Collider& collider, float depth, bool is_squeezed) {
    const Vec3 normal = collider.normal_at(end.position);
    const Vec3 surface = velocity_of(collider, end.position);
    // Stepping as far beyond the surface escapes a narrow corner, where stopping on it only creeps.
    end.position = mad(normal, is_squeezed ? 2 * depth : depth, end.position);
    if (response_of(collider) == Response::kill) fate = Fate::killed;
    if (response_of(collider) != Response::bounce) {
      end.velocity = surface;
      return;
    }
    // Only the speed that it came with bounces. What it gained in this sub-step is the load that it bears.
    const float arrival = dot(surface - start.velocity, normal);
    const float load = dot(start.velocity - end.velocity, normal);
    const float bounce = arrival * surface_of(collider).restitution;
    const float impulse = (bounce > 2 * fabsf(load) ? bounce : 0) - dot(end.velocity - surface, normal);
    if (impulse <= 0) return;

    const Vec3 sliding = across(end.velocity - surface, normal);
    const float braked = lesser(
        quick_quotient(surface_of(collider).friction * impulse, quick_root(dot(sliding, sliding)) + 1e-20F),
        1);
    end.velocity = mad(sliding, -braked, mad(normal, impulse, end.velocity));
    // Friction that holds it also takes back its slip, or it would creep. One that is squeezed must get away.
    const Vec3 slip = across(mad(surface, -leg.seconds, end.position - start.position), normal);
    if (!is_squeezed && dot(slip, slip) < radius * radius / 4)
      end.position = mad(slip, -braked, end.position);
  }
};

}  // namespace mote::sim
