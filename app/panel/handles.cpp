#include "app/panel/handles.h"

#include <algorithm>
#include <cfloat>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace mote::app {
namespace {

using sim::Vec3;

constexpr float kArrowEms = 6;
constexpr float kArcEms = 4.2F;
constexpr float kEndlessEms = 14;
constexpr float kMarkEms = 0.7F;  // how near the mouse must come
constexpr float kStrokeEms = 0.45F;
constexpr int kArcPieces = 12;

// For each of a rotation's three angles, the frame in which it turns. So an arc changes one number.
std::optional<std::array<sim::Rotation, 3>> gimbals_of(const Scene& scene, Thing thing, double seconds) {
  std::optional<std::array<sim::Rotation, 3>> gimbals;
  visit_listed(scene, thing, [&](const auto& object) {
    with_setting<Vec3>(object, "axis", [&](Vec3 /*axis*/) { gimbals = std::array<sim::Rotation, 3>{}; });
    with_setting<sim::Animated<Vec3>>(object, "rotation", [&](const sim::Animated<Vec3>& rotation) {
      const sim::EulerAngles angles(rotation.at(seconds));
      gimbals = {angles.y_then_z, angles.z, {}};
    });
  });
  return gimbals;
}

float distance_to_mouse(const std::vector<Stroke>& strokes, const Projection& view) {
  const glm::vec2 mouse = flat(ImGui::GetMousePos());
  float least = FLT_MAX;
  for (const Stroke& stroke : strokes) {
    const auto ends = view.place_of(stroke);
    if (!ends) continue;
    const glm::vec2 from = flat(ends->front());
    const glm::vec2 along = flat(ends->back()) - from;
    const float share = sim::clamped(glm::dot(mouse - from, along) / glm::dot(along, along), 0, 1);
    least = std::min(least, glm::distance(mouse, from + along * share));
  }
  return least;
}

// A solid can be grabbed anywhere, unless it fills so much of the picture that there is no room to orbit.
bool is_solid_under_mouse(const Scene& scene, Thing thing, const sim::Pose& pose, double seconds,
                          const Projection& view) {
  bool is_solid = false;
  visit_listed(scene, thing, [&](const auto& object) {
    with_setting<bool>(object, "container", [&](bool container) { is_solid = !container; });
  });
  if (!is_solid) return false;
  Area box{{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}};
  for (const Stroke& stroke : placed_outline(scene, thing, pose, seconds, view)) {
    for (const Vec3 end : {stroke.from, stroke.to}) {
      if (!view.is_in_front(end)) return false;
      const ImVec2 place = view.place_of(end);
      box = {{std::min(box.min.x, place.x), std::min(box.min.y, place.y)},
             {std::max(box.max.x, place.x), std::max(box.max.y, place.y)}};
    }
  }
  const float most = (view.picture().max.y - view.picture().min.y) * 0.6F;
  return box.max.x - box.min.x < most && box.max.y - box.min.y < most &&
         ImGui::IsMouseHoveringRect(box.min, box.max, false);
}

}  // namespace

std::vector<Stroke> placed_outline(const Scene& scene, Thing thing, const sim::Pose& pose, double seconds,
                                   const Projection& view) {
  std::vector<Stroke> strokes = outline_of(scene, thing, seconds, pose.to_local(view.eye()),
                                           em(kEndlessEms) * std::abs(view.metres_per_unit(pose.position)));
  for (Stroke& stroke : strokes) stroke = {pose.to_world(stroke.from), pose.to_world(stroke.to)};
  return strokes;
}

std::vector<Handle> handles_of(const Scene& scene, Thing thing, double seconds, const Projection& view) {
  const std::optional<sim::Pose> pose = pose_of(scene, thing, seconds);
  if (!pose || !view.is_in_front(pose->position)) return {};
  const Vec3 centre = pose->position;
  const float metres = view.metres_per_unit(centre);
  const Vec3 sight = sim::direction_of(centre - view.eye());
  const auto gimbals = gimbals_of(scene, thing, seconds);
  std::vector<Handle> handles;
  for (std::size_t axis = 0; axis < kAxes.size(); ++axis) {
    // An arrow that points at the eye could not be dragged.
    if (const Vec3 along = kAxes.at(axis); std::abs(dot(along, sight)) < 0.985F) {
      handles.push_back(
          {thing,
           Handle::arrow,
           axis,
           along,
           {{centre + along * (em(kMarkEms) * metres), centre + along * (em(kArrowEms) * metres)}}});
    }
    if (!gimbals) continue;
    const sim::Rotation& frame = gimbals->at(axis);
    const auto point = [&](int piece) {
      const float angle = glm::radians(std::lerp(15.0F, 75.0F, static_cast<float>(piece) / kArcPieces));
      const Vec3 spoke =
          kAxes.at((axis + 1) % 3) * std::cos(angle) + kAxes.at((axis + 2) % 3) * std::sin(angle);
      return centre + frame(spoke) * (em(kArcEms) * metres);
    };
    Handle arc{thing, Handle::arc, axis, frame(kAxes.at(axis))};
    for (int piece = 0; piece < kArcPieces; ++piece) arc.strokes.push_back({point(piece), point(piece + 1)});
    if (std::abs(dot(arc.direction, sight)) > 0.1F) handles.push_back(arc);
  }
  return handles;
}

std::optional<Handle> handle_under_mouse(const Scene& scene, Thing selected,
                                         const std::vector<Handle>& handles, double seconds,
                                         const Projection& view, bool marks) {
  std::optional<Handle> mark;
  std::optional<Handle> solid;
  float least = em(kMarkEms);
  float least_depth = FLT_MAX;
  for (const Thing thing : things_in(scene)) {
    const std::optional<sim::Pose> pose = pose_of(scene, thing, seconds);
    if (!pose || !view.is_in_front(pose->position)) continue;
    // Of marks that lie on each other, the selected one wins.
    const float distance = glm::distance(flat(view.place_of(pose->position)), flat(ImGui::GetMousePos())) -
                           (thing == selected ? em(0.3F) : 0);
    if (marks && distance < least) {
      least = distance;
      mark = {thing};
    }
    const float depth = view.metres_per_unit(pose->position);
    if (depth < least_depth && is_solid_under_mouse(scene, thing, *pose, seconds, view)) {
      least_depth = depth;
      solid = {thing};
    }
  }
  if (mark) return mark;
  const auto nearness = [&view](const Handle& handle) { return distance_to_mouse(handle.strokes, view); };
  const auto nearest = std::ranges::min_element(handles, {}, nearness);
  return nearest != handles.end() && nearness(*nearest) < em(kStrokeEms) ? *nearest : solid;
}

}  // namespace mote::app
