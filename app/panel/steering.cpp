#include "app/panel/steering.h"

#include <imgui.h>

#include "app/edit/things.h"

namespace mote::app {
namespace {

render::Camera with_mouse(render::Camera camera, float picture_height, bool left_button_is_taken) {
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 drag{io.MouseDelta.x / picture_height, io.MouseDelta.y / picture_height};
  const auto is_dragging = [&](ImGuiMouseButton button) {
    return io.MouseDown[button] && !io.MouseClicked[button] && (drag.x != 0 || drag.y != 0) &&
           (button != ImGuiMouseButton_Left || !left_button_is_taken);
  };
  if (is_dragging(ImGuiMouseButton_Right) || is_dragging(ImGuiMouseButton_Middle) ||
      (is_dragging(ImGuiMouseButton_Left) && io.KeyShift)) {
    camera.pan(drag.x, drag.y);
  } else if (is_dragging(ImGuiMouseButton_Left)) {
    camera.orbit(drag.x, drag.y);
  }
  camera.zoom(io.MouseWheel);
  return camera;
}

// Puts each value of the setting through `change`, or only that of the key on which the scene is paused.
template <class Value>
void shift(KeyedCamera& camera, const char* key, Moment now, auto change) {
  with_setting<sim::Animated<Value>>(camera, key, [&](sim::Animated<Value>& setting) {
    if (setting.is_still()) {
      setting.value = change(setting.value);
    } else if (const auto held = key_at(setting, now.seconds); held && now.paused) {
      setting.values[*held] = change(setting.values[*held]);
    } else {
      std::ranges::transform(setting.values, setting.values.begin(), change);
    }
  });
}

}  // namespace

KeyedCamera steered(KeyedCamera camera, Moment now, float picture_height, bool left_button_is_taken) {
  if (ImGui::GetIO().WantCaptureMouse) return camera;
  // A turntable is in both of these, and so not in their difference.
  const render::Camera from = camera.at(now.seconds);
  const render::Camera to = with_mouse(from, picture_height, left_button_is_taken);
  if (to == from) return camera;
  using render::Camera;
  using render::within;
  shift<sim::Vec3>(camera, "target", now,
                   [&](sim::Vec3 target) { return target + (to.target - from.target); });
  shift<float>(camera, "distance", now, [&](float distance) {
    return within(distance * (to.distance / from.distance), Camera::kDistances);
  });
  shift<float>(camera, "pitch", now,
               [&](float pitch) { return within(pitch + (to.pitch - from.pitch), Camera::kPitches); });
  const bool is_keyed = camera.animations.contains("yaw");
  shift<float>(camera, "yaw", now, [&](float yaw) {
    const float turned = yaw + std::remainder(to.yaw - from.yaw, 360.0F);
    return is_keyed || turned == yaw ? turned
                                     : std::remainder(turned, 360.0F);  // keys count their whole turns
  });
  return camera;
}

}  // namespace mote::app
