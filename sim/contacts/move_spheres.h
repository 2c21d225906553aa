// The contact pass: one sub-step of one sphere, from its neighbours' state before it.
#pragma once

#include "sim/contacts/contact_law.h"
#include "sim/contacts/spheres.h"
#include "sim/contacts/walls.h"
#include "sim/random.h"

namespace mote::sim {

// A sum of vectors in fixed point, so that it does not depend on their order.
class ExactSum {
 public:
  // Terms are in units of which the sum stays below 128.
  MOTE_HD void add(Vec3 term) {
    x_ += fixed(term.x);
    y_ += fixed(term.y);
    z_ += fixed(term.z);
  }
  [[nodiscard]] MOTE_HD Vec3 total() const {
    return Vec3{floating(x_), floating(y_), floating(z_)} * 0x1p-24F;
  }

 private:
  MOTE_HD static std::uint32_t fixed(float term) {
    return static_cast<std::uint32_t>(static_cast<int>(clamped(term * 0x1p24F, -0x1p28F, 0x1p28F)));
  }
  MOTE_HD static float floating(std::uint32_t sum) { return static_cast<float>(static_cast<int>(sum)); }

  std::uint32_t x_ = 0, y_ = 0, z_ = 0;
};

struct SubStep {
  Spheres before;
  Spheres after;  // in the order of the sort
  float* overlaps =
      nullptr;  // for each of those, the deepest that it bears at rest, as a share of a diameter
  const Kind* kinds = nullptr;
  ContactLaw law;
  std::int64_t step = 0;
  float start = 0;  // seconds into that step
  float largest_radius = 0;
  std::uint32_t most_candidates = 0;  // more than could ever fit round a sphere

  static constexpr const char* kName = "sub_step";
  static constexpr void describe(auto field) {
    field(&SubStep::before, Param{.key = "before"});
    field(&SubStep::after, Param{.key = "after"});
    field(&SubStep::overlaps, Param{.key = "overlaps"});
    field(&SubStep::kinds, Param{.key = "kinds"});
    field(&SubStep::law, Param{.key = "law"});
    field(&SubStep::step, Param{.key = "step"});
    field(&SubStep::start, Param{.key = "start"});
    field(&SubStep::largest_radius, Param{.key = "largest_radius"});
    field(&SubStep::most_candidates, Param{.key = "most_candidates"});
  }
};

// The plain tier has uniform forces and still planes, and the full tier everything.
template <Tier kTier>
struct MoveSpheres : SubStep {
  Neighbours near;

  MOTE_HD void operator()(std::uint32_t index) const {
    const std::uint32_t origin = near.origins[index];
    Sphere self{index, origin, before.ids[origin], near.points[index], load_whole(before.grains[origin])};
    if (self.point.w != kGone) move(self);
    after.points[index] = self.point;
    store_whole(after.grains[index], self.grain);
    after.ids[index] = self.id;
    overlaps[index] = self.overlap;
  }

 private:
  static constexpr float kSecondsToGrow = 0.4F;
  static constexpr float kTooTightToGrow = 0.15F;  // an overlap
  static constexpr float kLeastRoom = 0.15F;       // of its full radius
  static constexpr float kRestingTravel = 0.02F;   // radii in a sub-step
  static constexpr float kSecondsOfSlowFall = 0.015F;
  static constexpr float kSettlingDrag = 8;

  struct Sphere {
    std::uint32_t index;
    std::uint32_t origin;
    std::uint32_t id;
    float4 point;
    Grain grain;
    float overlap = 0;
  };

  [[nodiscard]] MOTE_HD float radius_of(const Grain& grain) const {
    return static_cast<float>(grain.size) * (largest_radius * (1 / Grain::kLargest));
  }

  MOTE_HD void move(Sphere& self) const {
    const Kind& kind = kinds[self.grain.kind];
    const float radius = radius_of(self.grain);
    const Motion from{centre_of(self.point), self.grain.velocity};
    const Runs runs = near.runs_around(from.position);
    const std::uint32_t candidates = runs.candidates();
    Motion pushed = from;
    if (self.point.w > kGhost && candidates <= most_candidates) {
      pushed.velocity = pushed.velocity + kick_from_neighbours(self, kind, runs);
      const float growth = greater(mad(self.overlap, -1 / kTooTightToGrow, 1), 0) * law.seconds;
      self.point.w = lesser(mad(growth, radius * (1 / kSecondsToGrow), self.point.w), radius);
    } else {
      self.point.w = candidates <= most_candidates ? room_for(self, runs) : kGhost;
      self.grain.contacts = 0;
      if (self.point.w == kGhost)
        pushed.position = mad(drift_of(self.id, candidates), radius * law.seconds, pushed.position);
    }

    const float clearance = greater(radius, kind.least_clearance);
    WallStep walls{{step, start, law.seconds},
                   from,
                   fly_on(pushed, kind, self.grain.contacts),
                   clearance,
                   kind.built_clearance - clearance};
    walls.among(kind.dynamics, std::integral_constant<Tier, kTier>{});
    if (walls.fate != WallStep::Fate::none)
      self.point.w = walls.fate == WallStep::Fate::killed ? kGone : kGhost;
    self.point = point_at(walls.end.position, self.point.w);
    self.grain.velocity = walls.end.velocity;
    if (self.point.w < radius || taxicab_length(walls.end.velocity) * law.seconds > kRestingTravel * radius)
      self.overlap = 0;
  }

  [[nodiscard]] MOTE_HD Motion fly_on(const Motion& motion, const Kind& kind, int contacts) const {
    Pull pull = kind.pace.pull;
    if constexpr (kTier != Tier::plain) {
      const Motion sampled = midway(motion, law.seconds);
      kind.dynamics.for_each_term({step, start, law.seconds}, [&](auto add) { pull = add(sampled, pull); });
    }
    // Dampers hardly feel a whole pile sway, which would go on for seconds. So the slowest get some drag.
    const Vec3 slow = pull.acceleration * kSecondsOfSlowFall;
    if (contacts >= 3 && dot(motion.velocity, motion.velocity) < dot(slow, slow)) pull.drag += kSettlingDrag;
    const Motion end = fly(motion, pull, law.seconds);
    // Free flight is exact. Among springs the new velocity moves it, which is stable and is zero at rest.
    return {pick(contacts > 0, mad(end.velocity, law.seconds, motion.position), end.position), end.velocity};
  }

  // The change of its velocity. Also stores its grips, and notes its contacts and its deepest overlap.
  MOTE_HD Vec3 kick_from_neighbours(Sphere& self, const Kind& kind, const Runs& runs) const {
    const float unit = largest_radius * law.per_second;
    const float force_to_units = quick_quotient(law.seconds, unit);
    const auto cube = [](float size) { return size * size * size; };
    const float mass = cube(self.grain.size);
    ExactSum kick;
    std::uint32_t contacts = 0;
    near.for_each_near(self.index, runs, self.point.w + law.cohesion_reach, [&](std::uint32_t index) {
      const float4 point = near.points[index];
      if (point.w == kGhost) return;
      const std::uint32_t origin = near.origins[index];
      const Grain other = load_whole(before.grains[origin]);
      Touch touch = touch_between(self, kind, point, other);
      Grip grip{{}, before.ids[origin]};
      if (touch.overlap > ContactLaw::kJammed * touch.diameter && touch.crowding > 1)
        touch.normal = tilted(touch.normal, self.id ^ grip.partner);
      if (touch.friction > 0 && touch.crowding <= Spheres::kMostGrips) recall(self, contacts, grip);
      kick.add(law(touch, grip.force) *
               (quick_quotient(cube(other.size), mass + cube(other.size)) * force_to_units));
      self.overlap = greater(quick_quotient(touch.overlap, touch.diameter), self.overlap);
      if (touch.overlap <= 0) return;
      if (contacts < Spheres::kMostGrips) store_whole(after.grip(self.index, contacts), grip);
      ++contacts;
    });
    self.grain.contacts = static_cast<std::uint8_t>(contacts < 0xff ? contacts : 0xff);
    return kick.total() * unit;
  }

  [[nodiscard]] MOTE_HD Touch touch_between(const Sphere& self, const Kind& kind, float4 point,
                                            const Grain& other) const {
    const Kind& other_kind = kinds[other.kind];
    const Vec3 apart = centre_of(self.point) - centre_of(point);
    const float distance = quick_root(dot(apart, apart));
    // One that grows must be free to wedge the others apart.
    const bool grown = self.point.w == radius_of(self.grain) && point.w == radius_of(other);
    return {.normal = apart * quick_quotient(1, distance + 1e-20F),
            .velocity = self.grain.velocity - other.velocity,
            .overlap = (self.point.w + point.w) - distance,
            .diameter = 2 * lesser(radius_of(self.grain), radius_of(other)),
            .crowding = greater(greater(self.grain.contacts, other.contacts), 1),
            .damping_ratio = (kind.damping_ratio + other_kind.damping_ratio) / 2,
            .friction = grown ? (kind.friction + other_kind.friction) / 2 : 0,
            .cohesion = lesser(kind.cohesion, other_kind.cohesion)};
  }

  // Walls line spheres up exactly, so a row that is too long for its edge would never buckle.
  MOTE_HD static Vec3 tilted(Vec3 normal, std::uint32_t pair) {
    constexpr float kTilt = 0.15F;
    const std::uint32_t bits = scramble(pair);
    const auto lean = [bits](std::uint32_t bit) { return (bits & bit) != 0 ? kTilt : -kTilt; };
    const Vec3 leaning = normal + cross(normal, {lean(1), lean(2), lean(4)});
    return leaning * quick_quotient(1, quick_root(dot(leaning, leaning)) + 1e-20F);
  }

  // Neighbours mostly come in the order of the last sub-step, so the search starts at a good guess.
  MOTE_HD void recall(const Sphere& self, std::uint32_t guess, Grip& grip) const {
    MOTE_NO_UNROLL
    for (std::uint32_t tried = 0; tried < self.grain.contacts; ++tried, ++guess) {
      if (guess >= self.grain.contacts) guess = 0;
      const Grip old = load_whole(before.grip(self.origin, guess));
      if (old.partner != grip.partner) continue;
      grip.force = old.force;
      return;
    }
  }

  // A ghost takes what room there is, and grows from there. So spheres that are born in each other ease
  // apart, where springs would throw them.
  [[nodiscard]] MOTE_HD float room_for(const Sphere& self, const Runs& runs) const {
    const float radius = radius_of(self.grain);
    float room = radius;
    near.for_each_near(self.index, runs, radius + largest_radius, [&](std::uint32_t index) {
      const float4 point = near.points[index];
      const float distance = length(centre_of(self.point) - centre_of(point));
      const float rival = radius_of(before.grains[near.origins[index]]);
      room = lesser(point.w == kGhost ? distance * radius / (radius + rival) : distance - point.w, room);
    });
    return room >= kLeastRoom * radius ? room : kGhost;
  }

  // In radii a second. Each ghost keeps to a heading of its own, so a clump of them swells evenly. It takes
  // a new one now and then, since two may have drawn the same.
  [[nodiscard]] MOTE_HD Vec3 drift_of(std::uint32_t id, std::uint32_t candidates) const {
    const Draws draws{static_cast<std::uint64_t>(step) / 32, id};
    return on_cap({0, 1, 0}, 2, draws.unit(Stream::cone_drop), draws.unit(Stream::cone_turn)) *
           (4 * cbrtf(draws.unit(Stream::speed) * static_cast<float>(candidates)));
  }
};

}  // namespace mote::sim
