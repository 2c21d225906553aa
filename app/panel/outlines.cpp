#include "app/panel/outlines.h"

#include "app/panel/theme.h"

namespace mote::app {
namespace {

using sim::Vec3;

constexpr int kCirclePieces = 48;
constexpr Vec3 kUp{0, 1, 0};

// Has an overload for each shape, force and collider that has something to show.
struct Pen {
  Vec3 eye;
  float reach;
  std::vector<Stroke> strokes{};

  void circle(Vec3 axis, float radius, Vec3 centre = {}) {
    const auto point = [&](int piece) {
      const float turn = static_cast<float>(piece % kCirclePieces) / kCirclePieces;
      return centre + sim::around(sim::direction_of(axis, kUp), turn) * radius;
    };
    for (int piece = 0; piece < kCirclePieces; ++piece) strokes.push_back({point(piece), point(piece + 1)});
  }

  void ball(float radius) {
    circle(kUp, radius);
    // The rim is nearer than the centre, and smaller than the equator.
    const float share = radius * radius / dot(eye, eye);
    if (share < 1) circle(eye, radius * std::sqrt(1 - share), eye * share);
  }

  void box(Vec3 low, Vec3 high) {
    const auto corner = [&](unsigned bits) {
      return Vec3{(bits & 1U) != 0 ? high.x : low.x, (bits & 2U) != 0 ? high.y : low.y,
                  (bits & 4U) != 0 ? high.z : low.z};
    };
    for (unsigned bits = 0; bits < 8; ++bits) {
      for (const unsigned axis : {1U, 2U, 4U}) {
        if ((bits & axis) == 0) strokes.push_back({corner(bits), corner(bits | axis)});
      }
    }
  }

  void mesh(const sim::File<sim::Mesh>& file, float size) {
    if (!file.content) return;
    const sim::Fit fit = file.content->fitted(size);
    box(file.content->low * fit.scale + fit.offset, file.content->high * fit.scale + fit.offset);
  }

  void line(Vec3 axis, float length) {
    const Vec3 half = sim::direction_of(axis, kUp) * (length / 2);
    strokes.push_back({half * -1, half});
  }

  void draw(const sim::SphereShape& sphere) { ball(sphere.radius); }
  void draw(const sim::BoxShape& shape) { box(shape.size * -0.5F, shape.size * 0.5F); }
  void draw(const sim::DiscShape& disc) { circle(disc.normal, disc.radius); }
  void draw(const sim::LineShape& shape) { line(shape.axis, shape.length); }
  void draw(const sim::MeshShape& shape) { mesh(shape.file, shape.fit); }
  void draw(const sim::RingShape& ring) {
    circle(ring.normal, ring.radius + ring.thickness / 2);
    if (ring.thickness > 0) circle(ring.normal, ring.radius - ring.thickness / 2);
  }
  void draw(const sim::ConeShape& cone) {
    const Vec3 axis = sim::direction_of(cone.axis, kUp);
    circle(axis, cone.radius, axis * cone.height);
    for (const float turn : {0.0F, 0.25F, 0.5F, 0.75F})
      strokes.push_back({{}, axis * cone.height + sim::around(axis, turn) * cone.radius});
  }
  void draw(const sim::Emitter& emitter) {
    std::visit([this](const auto& shape) { this->draw(shape); }, emitter.shape);
  }

  void draw(const sim::Attractor& attractor) { ball(attractor.radius); }
  void draw(const sim::Vortex& vortex) {
    circle(vortex.axis, vortex.radius);
    line(vortex.axis, 2 * reach);
  }
  template <class System>
  void draw(const sim::Flow<System>& flow) {
    ball(flow.size / 2);
  }
  void draw(const sim::VectorField& field) {
    if (field.file.content)
      box(field.file.content->lattice.low * field.scale, field.file.content->lattice.high * field.scale);
  }

  void draw(const sim::SphereCollider& sphere) { ball(sphere.radius); }
  void draw(const sim::BoxCollider& collider) { box(collider.size * -0.5F, collider.size * 0.5F); }
  void draw(const sim::MeshCollider& collider) { mesh(collider.file, collider.fit); }
  void draw(const sim::PlaneCollider& plane) {
    const Vec3 normal = sim::direction_of(plane.normal, kUp);
    const Vec3 along = sim::around(normal, 0) * reach;
    const Vec3 across = cross(normal, along);
    for (const float share : {-1.0F, -0.5F, 0.0F, 0.5F, 1.0F}) {
      strokes.push_back({along * share - across, along * share + across});
      strokes.push_back({across * share - along, across * share + along});
    }
  }

  template <class Other>
  void draw(const Other& /*shapeless*/) {}
};

}  // namespace

std::optional<sim::Pose> pose_of(const Scene& scene, Thing thing, double seconds) {
  if (thing.kind == Thing::emitter &&
      std::holds_alternative<sim::Children>(scene.world.emitters.at(thing.index).emission))
    return {};
  std::optional<sim::Pose> pose;
  visit_listed(scene, thing, [&](const auto& object) {
    using Setting = sim::Animated<Vec3>;
    with_setting<Setting>(object, "position",
                          [&](const Setting& position) { pose = {position.at(seconds), {}}; });
    with_setting<Setting>(object, "rotation", [&](const Setting& rotation) {
      if (pose) pose->rotation = sim::EulerAngles(rotation.at(seconds)).whole;
    });
  });
  return pose;
}

std::vector<Stroke> outline_of(const Scene& scene, Thing thing, double seconds, Vec3 eye, float reach) {
  Pen pen{eye, reach};
  visit_listed(scene, thing, [&](const auto& object) {
    if constexpr (requires { object.at(seconds); }) {
      pen.draw(object.at(seconds));
    } else {
      pen.draw(object);
    }
  });
  return std::move(pen.strokes);
}

ImU32 color_of(Thing thing) {
  constexpr std::array kColors{colors::kAccent, colors::kSeries[3], colors::kSeries[4]};
  return thing.is_in_a_list() ? kColors.at(thing.kind) : colors::kText;
}

}  // namespace mote::app
