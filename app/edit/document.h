// The scene that is open in the window, with its file and its history.
#pragma once

#include <filesystem>
#include <variant>

#include "app/edit/history.h"
#include "app/inspect/stamps.h"
#include "app/scene/scene_source.h"
#include "app/view/live_scene.h"

namespace mote::app {

class Document {
 public:
  // A source with its load_unscaled(), from before the memory budget was known.
  struct Loaded {
    SceneSource source;
    Scene scene;
  };
  // A scene that is given as it is must be valid, and has no file.
  using Origin = std::variant<SceneSource, Loaded, Scene>;

  // Throws BadInput.
  Document(const Origin& origin, const sim::MemoryBudget& budget);

  [[nodiscard]] LiveScene& live() { return live_; }
  [[nodiscard]] Scene& draft() { return live_.draft; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const std::string& title() const { return title_; }
  // Empty for a built-in scene.
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] std::filesystem::path folder() const { return file_.parent_path(); }

  // All that has changed since the last call becomes one step to undo.
  void finish_edit();
  void undo();
  void redo();
  void steer(const KeyedCamera& camera);

  // Puts another scene in this one's place, at the same scale. If it throws BadInput, nothing has changed.
  void open(const std::string& name);

  // Whether saving to `file` would destroy text that this document has not seen.
  [[nodiscard]] bool would_overwrite(const std::filesystem::path& file) const;
  // The document is then that file's. If it throws BadInput or Unavailable, nothing has changed.
  void save(const std::filesystem::path& file);

  // For when the program must end and cannot ask. Writes unsaved edits, valid or not, to a new file beside
  // the scene's, and returns its name. That is empty if there are none.
  std::filesystem::path rescue();

  // Call it every frame. It takes up what other programs save, unless that would undo unsaved edits.
  void watch_files(double seconds_passed);
  // Takes the file as it is on disk. That can be undone.
  void reload();

  // What stands between the file on disk and the scene that shows.
  struct Disk {
    bool is_newer = false;  // and has not been read, for the sake of unsaved edits
    std::string error;
  };
  Disk disk;

 private:
  void start_from(const Loaded& loaded);
  void take(const SceneSource& source, const Scene& scene);
  void watch(const std::vector<std::filesystem::path>& files);
  [[nodiscard]] bool file_has_changed() const;

  sim::MemoryBudget budget_;
  LiveScene live_;
  History history_;
  std::string title_ = "untitled";
  std::filesystem::path file_;
  std::vector<std::string> settings_;  // of --set, until they are saved
  std::string text_;                   // as it was last read or written
  KeyedCamera camera_in_file_;

  Stamps scene_stamp_;
  Stamps asset_stamps_;
  double seconds_since_look_ = 0;
  bool scene_touched_ = false;
  bool assets_touched_ = false;
};

}  // namespace mote::app
