// Undo and redo, and whether anything is unsaved. Steering the camera with the mouse is no edit: it makes no
// entry, and undoing something else leaves the view where it is.
#pragma once

#include <deque>
#include <functional>
#include <string>

#include "app/scene/scene.h"

namespace mote::app {

using KeyedCamera = decltype(Scene::camera);

class History {
 public:
  static constexpr std::size_t kMostUndos = 200;

  explicit History(const Scene& saved);

  // Makes an entry if `draft` says something new.
  void record(const Scene& draft);
  void steer(const KeyedCamera& camera) { states_[present_].scene.camera = camera; }
  [[nodiscard]] const KeyedCamera& unsteered_camera() const { return states_[present_].unsteered; }

  [[nodiscard]] bool can_undo() const { return present_ > 0; }
  [[nodiscard]] bool can_redo() const { return present_ + 1 < states_.size(); }
  // Both return the scene as it then is.
  const Scene& undo() { return go_to(can_undo() ? present_ - 1 : present_); }
  const Scene& redo() { return go_to(can_redo() ? present_ + 1 : present_); }

  void mark_saved();
  [[nodiscard]] bool has_unsaved_edits() const { return has_unsaved_edits_; }

  // For what is true of every state, such as the folder that paths start from.
  void change_all(const std::function<void(Scene&)>& change);

 private:
  struct State {
    Scene scene;
    KeyedCamera unsteered;
    int camera_edit = 0;  // which edit last changed the camera
  };

  const Scene& go_to(std::size_t state);

  std::deque<State> states_;
  std::size_t present_ = 0;
  int camera_edits_ = 0;
  std::string saved_text_;
  int saved_camera_edit_ = 0;
  bool has_unsaved_edits_ = false;
};

}  // namespace mote::app
