#include "app/edit/document.h"

#include <fmt/format.h>
#include <unistd.h>

#include <utility>

#include "app/assets/load_files.h"
#include "app/edit/file_paths.h"
#include "app/files/output_file.h"
#include "app/scene/patch.h"
#include "app/scene/writer.h"
#include "sim/error.h"

namespace mote::app {
namespace {

namespace fs = std::filesystem;

constexpr double kSecondsBetweenLooks = 0.1;

void write_in_place_of(const fs::path& path, std::string_view text) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (exists(old) && !is_regular_file(old)) throw BadInput(path.string() + " is not a plain file");
  // Renaming over a file asks only its folder.
  if (exists(old) && access(path.c_str(), W_OK) != 0) throw BadInput(path.string() + " is read-only");
  OutputFile file(path, OutputFile::Existing::replace);
  if (exists(old)) fs::permissions(file.path_in_use(), old.permissions(), error);
  file.write(text);
  file.sync();
  file.commit();
}

}  // namespace

Document::Document(const Origin& origin, const sim::MemoryBudget& budget)
    : budget_(budget), live_({}), history_({}) {
  if (const auto* source = std::get_if<SceneSource>(&origin)) {
    start_from({*source, source->load_unscaled(budget)});
  } else if (const auto* loaded = std::get_if<Loaded>(&origin)) {
    start_from(*loaded);
  } else {
    live_ = LiveScene(std::get<Scene>(origin));
  }
  history_ = History(live_.draft);
}

void Document::start_from(const Loaded& loaded) {
  live_ = LiveScene(loaded.scene, loaded.source.request().scale);
  sim::Validator validator;
  validator.check_together(live_.running().world, budget_);
  // This throws, with the file and the line.
  if (!validator.problems().empty()) (void)loaded.source.load_unscaled(budget_);
  take(loaded.source, loaded.scene);
}

void Document::take(const SceneSource& source, const Scene& scene) {
  live_.draft = scene;
  title_ = source.title();
  std::error_code ignored;
  file_ = fs::is_regular_file(source.request().name, ignored) ? source.request().name : "";
  settings_ = source.request().settings;
  text_ = source.text();
  camera_in_file_ = scene.camera;
  disk = {};
  scene_stamp_ = {};
  scene_stamp_.add(file_);
  scene_touched_ = true;  // it may have changed since it was read
  watch(files_on_disk(scene, folder()));
}

void Document::watch(const std::vector<fs::path>& files) {
  for (const fs::path& file : files) asset_stamps_.add(file);
}

void Document::finish_edit() { history_.record(live_.draft); }

void Document::undo() {
  finish_edit();
  live_.draft = history_.undo();
}

void Document::redo() {
  finish_edit();
  live_.draft = history_.redo();
}

void Document::steer(const KeyedCamera& camera) {
  live_.draft.camera = camera;
  history_.steer(camera);
}

void Document::open(const std::string& name) {
  const SceneSource source({.name = name, .settings = {}, .scale = live_.scale()});
  const Scene scene = source.load_unscaled(budget_);
  asset_stamps_ = {};
  take(source, scene);
  history_ = History(scene);
}

bool Document::file_has_changed() const {
  try {
    return read_scene_file(file_) != text_;
  } catch (const BadInput&) {
    return true;
  }
}

bool Document::would_overwrite(const fs::path& file) const {
  std::error_code missing;
  if (!fs::is_regular_file(file, missing)) return false;
  return !fs::equivalent(file, file_, missing) || file_has_changed();
}

void Document::save(const fs::path& file) {
  finish_edit();
  Scene scene = live_.draft;
  load_files(scene, folder());
  sim::Validator validator;
  validator.check(scene);
  validator.check_together(scene.world, {});
  if (!validator.problems().empty()) {
    const sim::Problem& problem = validator.problems().front();
    throw BadInput(fmt::format("the file would not open again. {}: {}", problem.key, problem.reason));
  }
  const auto move = [&, from = folder()](Scene& moved) { move_paths(moved, from, file.parent_path()); };
  move(scene);
  const SceneSource source({.name = file, .settings = {}}, patch_scene(text_, scene));
  if (source.text().size() > kMaxSceneBytes)
    throw BadInput(fmt::format("a scene file may be at most {} MiB", kMaxSceneBytes >> 20U));
  write_in_place_of(file, source.text());
  history_.change_all(move);
  history_.mark_saved();
  take(source, scene);
}

fs::path Document::rescue() {
  finish_edit();
  if (!history_.has_unsaved_edits()) return {};
  const fs::path file = unused_name(folder() / (title_ + "-rescued.toml"));
  write_in_place_of(file, write_scene(live_.draft));
  return file;
}

void Document::reload() {
  finish_edit();
  try {
    const SceneSource source({file_, settings_, live_.scale()}, read_scene_file(file_));
    watch(source.files());  // what is missing may yet appear
    const Scene scene = source.load_unscaled(budget_);
    const KeyedCamera view = live_.draft.camera;
    const bool keeps_view = scene.camera == camera_in_file_ && history_.unsteered_camera() == camera_in_file_;
    take(source, scene);
    if (keeps_view) steer(scene.camera);
    finish_edit();
    history_.mark_saved();
    if (keeps_view) steer(view);
  } catch (const BadInput& error) {
    disk = {.error = error.what()};
  }
}

void Document::watch_files(double seconds_passed) {
  seconds_since_look_ += seconds_passed;
  if (seconds_since_look_ < kSecondsBetweenLooks) return;
  seconds_since_look_ = 0;
  watch(files_on_disk(live_.draft, folder()));
  const bool scene_is_changing = scene_stamp_.refresh();
  const bool assets_are_changing = asset_stamps_.refresh();
  scene_touched_ = scene_touched_ || scene_is_changing;
  assets_touched_ = assets_touched_ || assets_are_changing;
  // Wait until the writing is over: half a scene file is often a valid scene.
  if (scene_is_changing || assets_are_changing) return;

  if (std::exchange(assets_touched_, false)) {
    forget_files(live_.draft);
    history_.change_all(forget_files);
    scene_touched_ = scene_touched_ || !disk.error.empty();
  }
  if (!std::exchange(scene_touched_, false) || file_.empty()) return;
  if (!file_has_changed()) {
    disk = {};
    return;
  }
  finish_edit();
  if (history_.has_unsaved_edits()) {
    disk = {.is_newer = true, .error = {}};
  } else {
    reload();
  }
}

}  // namespace mote::app
