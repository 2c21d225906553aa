#include "app/edit/history.h"

#include "app/scene/writer.h"

namespace mote::app {
namespace {

// Scenes are compared as text, to which a NaN equals itself and a mesh is no more than its name.
std::string text_without_camera(Scene scene) {
  scene.camera = {};
  return write_scene(scene);
}

std::string text_of(const KeyedCamera& camera) {
  Scene scene;
  scene.camera = camera;
  return write_scene(scene);
}

}  // namespace

History::History(const Scene& saved) : states_{{saved, saved.camera}} { mark_saved(); }

void History::record(const Scene& draft) {
  State& present = states_[present_];
  if (draft == present.scene) return;
  State next{draft, present.unsteered, present.camera_edit};
  if (text_of(draft.camera) != text_of(present.scene.camera)) {
    next = {draft, draft.camera, ++camera_edits_};
  } else if (text_without_camera(draft) == text_without_camera(present.scene)) {
    present.scene = draft;
    return;
  }
  states_.resize(present_ + 1);
  states_.push_back(std::move(next));
  if (states_.size() > kMostUndos + 1) states_.pop_front();
  present_ = states_.size() - 1;
  go_to(present_);
}

const Scene& History::go_to(std::size_t state) {
  State& target = states_[state];
  if (target.camera_edit == states_[present_].camera_edit) {
    target.scene.camera = states_[present_].scene.camera;
    target.unsteered = states_[present_].unsteered;
  }
  present_ = state;
  has_unsaved_edits_ =
      target.camera_edit != saved_camera_edit_ || text_without_camera(target.scene) != saved_text_;
  return target.scene;
}

void History::mark_saved() {
  State& present = states_[present_];
  present.unsteered = present.scene.camera;
  saved_text_ = text_without_camera(present.scene);
  saved_camera_edit_ = present.camera_edit;
  has_unsaved_edits_ = false;
}

void History::change_all(const std::function<void(Scene&)>& change) {
  for (State& state : states_) change(state.scene);
}

}  // namespace mote::app
