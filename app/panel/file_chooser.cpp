#include "app/panel/file_chooser.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cfloat>
#include <utility>

#include "app/assets/asset.h"
#include "app/edit/file_paths.h"
#include "app/panel/dialog.h"
#include "app/panel/theme.h"
#include "app/panel/widgets.h"

namespace mote::app {

namespace fs = std::filesystem;

void FileChooser::open(Request request) {
  request_ = std::move(request);
  typed_ = request_.name;
  enter(request_.folder.empty() ? "." : request_.folder);
  ImGui::OpenPopup("chooser");
}

void FileChooser::enter(const fs::path& folder) {
  std::error_code error;
  request_.folder = fs::weakly_canonical(folder, error);
  listing_.clear();
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.')) continue;
    if (std::error_code broken_link; entry->is_directory(broken_link)) {
      listing_.push_back(name + '/');
    } else if (std::ranges::count(request_.extensions, extension_of(name)) > 0) {
      listing_.push_back(name);
    }
  }
  std::ranges::sort(listing_, {},
                    [](const std::string& name) { return std::pair(!name.ends_with('/'), name); });
  listing_.insert(listing_.begin(), "../");
  error_ = error ? error.message() : "";
  wants_focus_ = true;
}

bool FileChooser::draw_listing() {
  std::string clicked;
  const float height = std::min(em(16), ImGui::GetIO().DisplaySize.y / 2);
  if (ImGui::BeginChild("listing", {0, height}, ImGuiChildFlags_FrameStyle)) {
    for (const std::string& name : listing_) {
      if (text_item(name, name == typed_, ImGuiSelectableFlags_AllowDoubleClick)) clicked = name;
    }
  }
  ImGui::EndChild();
  if (clicked.empty()) return false;
  const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  if (!clicked.ends_with('/')) {
    typed_ = clicked;
    return twice;
  }
  if (twice) enter(request_.folder / clicked);
  return false;
}

std::optional<fs::path> FileChooser::accept() {
  fs::path path = request_.folder / typed_path(typed_);
  std::error_code error;
  if (fs::is_directory(path, error)) {
    enter(path);
    typed_ = request_.name;
    return {};
  }
  if (request_.name.empty() && !fs::is_regular_file(path, error)) {
    error_ = "There is no such file.";
    wants_focus_ = true;
    return {};
  }
  if (!request_.name.empty() && extension_of(path) != request_.extensions.front())
    path += "." + request_.extensions.front();
  return path;
}

std::optional<fs::path> FileChooser::draw() {
  if (!begin_dialog("chooser", request_.title, 34)) return {};
  paragraph(request_.folder.string());
  bool accepted = draw_listing();
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) && std::exchange(wants_focus_, false))
    ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-em(11));
  accepted |=
      ImGui::InputTextWithHint("##name", "A name or a path", &typed_,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  next_part();
  accepted |= ImGui::Button(request_.action, {part_width(2), 0});
  next_part();
  const bool cancelled = ImGui::Button("Cancel", {-FLT_MIN, 0}) || ImGui::IsKeyPressed(ImGuiKey_Escape);
  if (!error_.empty()) paragraph(error_, colors::kBad);
  std::optional<fs::path> chosen = accepted ? accept() : std::nullopt;
  if (chosen || cancelled) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return chosen;
}

}  // namespace mote::app
