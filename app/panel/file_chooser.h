// A dialog that picks a file, or names a new one.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mote::app {

class FileChooser {
 public:
  struct Request {
    std::string title;
    const char* action;                   // on the button
    std::vector<std::string> extensions;  // in lower case, with no dot
    std::filesystem::path folder;
    std::string name{};  // if there is one, it may be of a new file, which gets the first extension
  };

  // Call both under the same ImGui ID. Under any other, draw() does nothing.
  void open(Request request);
  std::optional<std::filesystem::path> draw();

 private:
  void enter(const std::filesystem::path& folder);
  // Returns whether a file was double-clicked.
  bool draw_listing();
  std::optional<std::filesystem::path> accept();

  Request request_{};
  std::string typed_;
  std::vector<std::string> listing_;  // folders end in a slash
  std::string error_;
  bool wants_focus_ = false;
};

}  // namespace mote::app
