#include "app/panel/gizmos.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace mote::app {
namespace {

using sim::Vec3;
using Setting = sim::Animated<Vec3>;

constexpr std::array kComponents{&Vec3::x, &Vec3::y, &Vec3::z};

// A dark edge keeps lines in sight over bright particles.
void draw_strokes(const std::vector<Stroke>& strokes, const Projection& view, ImU32 color, float width) {
  for (const auto& [ink, extra] : {std::pair{IM_COL32(0, 0, 0, 90), em(1) / 8}, {color, 0.0F}}) {
    for (const Stroke& stroke : strokes) {
      if (const auto ends = view.place_of(stroke))
        ImGui::GetBackgroundDrawList()->AddLine(ends->front(), ends->back(), ink, width + extra);
    }
  }
}

void draw_handle(const Handle& handle, const Projection& view, bool is_hot) {
  const ImU32 color = is_hot ? IM_COL32_WHITE : colors::kAxes.at(handle.axis);
  draw_strokes(handle.strokes, view, color, em(1) / 6);
  const auto ends = view.place_of(handle.strokes.front());
  if (handle.kind != Handle::arrow || !ends) return;
  const glm::vec2 tip = flat(ends->back());
  const glm::vec2 along = glm::normalize(tip - flat(ends->front())) * em(0.4F);
  const auto corner = [&](float ahead, float aside) {
    return ImVec2{tip.x + along.x * ahead - along.y * aside, tip.y + along.y * ahead + along.x * aside};
  };
  ImGui::GetBackgroundDrawList()->AddTriangleFilled(corner(1.2F, 0), corner(-1, 1), corner(-1, -1), color);
}

void draw_thing(const Scene& scene, Thing thing, double seconds, const Projection& view, bool is_selected,
                bool is_hot) {
  const std::optional<sim::Pose> pose = pose_of(scene, thing, seconds);
  if (!pose) return;
  const ImU32 color = color_of(thing);
  const bool is_plane = thing.kind == Thing::collider &&
                        std::holds_alternative<sim::PlaneCollider>(scene.world.colliders[thing.index]);
  if (is_selected || is_hot) {
    draw_strokes(placed_outline(scene, thing, *pose, seconds, view), view, colors::faded(color, 220),
                 em(1) / 12);
  } else if (thing.kind == Thing::collider && !is_plane) {
    draw_strokes(placed_outline(scene, thing, *pose, seconds, view), view, colors::faded(color, 140),
                 em(1) / 15);
  }
  if (!view.is_in_front(pose->position)) return;
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  const ImVec2 place = view.place_of(pose->position);
  const float radius = em(is_selected || is_hot ? 0.4F : 0.27F);
  canvas.AddCircleFilled(place, radius + em(0.13F), IM_COL32(0, 0, 0, 170));
  canvas.AddCircleFilled(place, radius, is_hot ? IM_COL32_WHITE : color);
  if (is_hot)
    canvas.AddText({place.x + em(0.9F), place.y + em(0.5F)}, colors::kText, title_of(scene, thing).c_str());
}

// Adds `change`, and rounds the numbers that this changes.
Vec3 plus_rounded(Vec3 value, Vec3 change, float precision) {
  for (float Vec3::* component : kComponents) {
    if (change.*component != 0)
      value.*component = static_cast<float>(rounded(value.*component + change.*component, precision));
  }
  return value;
}

}  // namespace

void Gizmos::move(Scene& scene, Moment now, const Projection& view) {
  const Handle& handle = drag_->handle;
  const ImVec2 mouse = ImGui::GetMousePos();
  const Vec3 ray = view.ray_through({mouse.x - drag_->offset.x, mouse.y - drag_->offset.y});
  // The thing follows the mouse in a plane: the one that faces the eye, the floor's, or an arrow's.
  Vec3 normal = ImGui::GetIO().KeyShift ? kAxes[1] : view.forward();
  if (handle.kind == Handle::arrow) normal = sim::across(drag_->centre - view.eye(), handle.direction);
  const float depth = dot(drag_->centre - view.eye(), normal) / dot(ray, normal);
  const float start_depth = dot(drag_->centre - view.eye(), view.forward());
  if (std::isnan(depth) || depth <= 0 || depth > 20 * start_depth)
    return;  // the mouse is at or past the horizon
  Vec3 change = view.eye() + ray * depth - drag_->centre;
  if (handle.kind == Handle::arrow) change = handle.direction * dot(change, handle.direction);
  if (normal == kAxes[1] && handle.kind == Handle::body) change.y = 0;
  const Vec3 target = plus_rounded(drag_->centre, change, view.metres_per_unit(drag_->centre) * 2);
  visit_listed(scene, handle.thing, [&](auto& object) {
    with_setting<Setting>(object, "position", [&](Setting& position) { set_now(position, now, target); });
  });
}

void Gizmos::turn(Scene& scene, Moment now, const Projection& view) {
  const Handle& handle = drag_->handle;
  const glm::vec2 spoke = flat(ImGui::GetMousePos()) - flat(view.place_of(drag_->centre));
  const float clockwise =
      glm::degrees(std::atan2(spoke.y, spoke.x) - std::atan2(drag_->offset.y, drag_->offset.x));
  const float degrees = dot(handle.direction, drag_->centre - view.eye()) > 0 ? clockwise : -clockwise;
  drag_->degrees += std::remainder(degrees - drag_->degrees, 360.0F);  // so that whole turns add up
  const auto start_or = [this](Vec3 value) {
    return *(drag_->start_value = drag_->start_value.value_or(value));
  };
  visit_listed(scene, handle.thing, [&](auto& object) {
    with_setting<Setting>(object, "rotation", [&](Setting& rotation) {
      set_now(rotation, now,
              plus_rounded(start_or(rotation.at(now.seconds)), kAxes.at(handle.axis) * drag_->degrees, 1));
    });
    with_setting<Vec3>(object, "axis", [&](Vec3& axis) {
      axis = plus_rounded(
          {},
          sim::Rotation::about(handle.direction, drag_->degrees)(sim::direction_of(start_or(axis), kAxes[1])),
          0.005F);
    });
  });
}

void Gizmos::update(Scene& scene, Thing& selected, Moment now, const Projection& view, bool marks) {
  // The thing may have gone, in a reload.
  if (!enabled || !ImGui::IsMouseDown(ImGuiMouseButton_Left) || (drag_ && drag_->handle.thing != selected))
    drag_.reset();
  if (!enabled) return;
  if (drag_ && view.is_in_front(drag_->centre)) {
    drag_->has_moved = drag_->has_moved || ImGui::IsMouseDragging(ImGuiMouseButton_Left, em(0.2F));
    if (drag_->has_moved) drag_->handle.kind == Handle::arc ? turn(scene, now, view) : move(scene, now, view);
  }

  const std::vector<Handle> handles =
      marks ? handles_of(scene, selected, now.seconds, view) : std::vector<Handle>{};
  const bool pressed = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  const auto find_hot = [&]() -> std::optional<Handle> {
    if (drag_) return drag_->handle;
    const bool mouse_is_free = !ImGui::GetIO().WantCaptureMouse && ImGui::IsMousePosValid() &&
                               (pressed || !ImGui::IsMouseDown(ImGuiMouseButton_Left));
    if (!mouse_is_free) return {};
    return handle_under_mouse(scene, selected, handles, now.seconds, view, marks);
  };
  const std::optional<Handle> hot = find_hot();
  if (hot) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (hot && pressed) {
    selected = hot->thing;
    const Vec3 centre = pose_of(scene, selected, now.seconds)->position;
    const glm::vec2 offset = flat(ImGui::GetMousePos()) - flat(view.place_of(centre));
    drag_ = {*hot, centre, {offset.x, offset.y}};
  }

  ImGui::GetBackgroundDrawList()->PushClipRect(view.picture().min, view.picture().max);
  const auto draw = [&](Thing thing) {
    const bool is_hot = hot && hot->kind == Handle::body && hot->thing == thing;
    if (marks || is_hot) draw_thing(scene, thing, now.seconds, view, thing == selected, is_hot);
  };
  for (const Thing thing : things_in(scene)) {
    if (thing != selected) draw(thing);
  }
  draw(selected);
  for (const Handle& handle : handles)
    draw_handle(handle, view, hot && hot->kind == handle.kind && hot->axis == handle.axis);
  ImGui::GetBackgroundDrawList()->PopClipRect();
}

}  // namespace mote::app
