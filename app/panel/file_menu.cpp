#include "app/panel/file_menu.h"

#include <fmt/format.h>

#include <cfloat>
#include <utility>

#include "app/files/output_file.h"
#include "app/panel/chord.h"
#include "app/panel/dialog.h"
#include "app/panel/widgets.h"
#include "app/scene/writer.h"
#include "layout/text.h"
#include "sim/error.h"

namespace mote::app {
namespace {

namespace fs = std::filesystem;

// The comment that opens a scene's text.
std::string caption_of(const std::string& text) {
  std::string caption;
  for (const std::string& line : layout::split_lines(text)) {
    if (!line.starts_with('#')) break;
    caption += line.substr(1);
  }
  return std::string(layout::trim(caption));
}

// A button with a popup below it. At a width of 0 the popup fits its contents.
bool begin_menu(const char* name, float width) {
  if (ImGui::Button(name)) ImGui::OpenPopup(name);
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.2F)});
  ImGui::SetNextWindowSize({width, 0});
  ImGui::SetNextWindowSizeConstraints(
      {0, 0}, {FLT_MAX, ImGui::GetIO().DisplaySize.y - ImGui::GetItemRectMax().y - em(1)});
  return ImGui::BeginPopup(name);
}

}  // namespace

void FileMenu::take_keys() {
  const Step before = next_;
  if (is_chord_pressed(ImGuiMod_Ctrl | ImGuiKey_O)) next_ = Step::choose_scene;
  if (is_chord_pressed(ImGuiMod_Ctrl | ImGuiKey_S)) next_ = Step::save;
  if (is_chord_pressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_S)) next_ = Step::choose_name;
  if (next_ != before) ImGui::SetWindowFocus(nullptr);  // so that a field gives up what is typed in it
}

void FileMenu::draw_gallery() {
  if (gallery_.empty()) {
    for (const std::string& name : built_in_scenes())
      gallery_.push_back({name, caption_of(std::string(built_in_text(name)))});
  }
  for (const auto& [name, caption] : gallery_) {
    if (text_item(name, document_.file().empty() && name == document_.title())) open(name);
    ImGui::SameLine(em(7));
    prose(caption, colors::kDim);
    ImGui::Dummy({0, em(0.1F)});
  }
}

void FileMenu::draw_buttons() {
  if (begin_menu("File", 0)) {
    if (ImGui::MenuItem("Open...", "Ctrl+O")) next_ = Step::choose_scene;
    if (ImGui::MenuItem("Save", "Ctrl+S")) next_ = Step::save;
    if (ImGui::MenuItem("Save as...", "Ctrl+Shift+S")) next_ = Step::choose_name;
    if (ImGui::MenuItem("Revert to the file", nullptr, false, !document_.file().empty())) document_.reload();
    if (ImGui::MenuItem("Copy as TOML")) ImGui::SetClipboardText(write_scene(document_.draft()).c_str());
    ImGui::EndPopup();
  }
  next_part();
  if (begin_menu("Gallery", em(38))) {
    draw_gallery();
    ImGui::EndPopup();
  }
  next_part();
  ImGui::PushStyleColor(ImGuiCol_Text,
                        document_.history().has_unsaved_edits() ? colors::kAccent : colors::kText);
  if (ImGui::Button("Save")) next_ = Step::save;
  ImGui::PopStyleColor();
  tooltip(
      document_.file().empty() ? "Saves the scene as a new file." : "Saves to " + document_.file().string(),
      "Ctrl+S");
}

void FileMenu::leave_scene(std::function<void()> action) {
  document_.finish_edit();
  leaving_ = std::move(action);
  if (document_.history().has_unsaved_edits()) {
    next_ = Step::ask_to_save;
  } else {
    go_on_leaving();
  }
}

void FileMenu::go_on_leaving() {
  if (leaving_) std::exchange(leaving_, {})();
}

void FileMenu::ask_to_close() {
  leave_scene([this] { is_closed_ = true; });
}

void FileMenu::open(const std::string& name) {
  leave_scene([this, name] {
    try {
      document_.open(name);
      playback_.seek(0);
      playback_.paused = false;
      notices_.error.clear();
    } catch (const BadInput& error) {
      notices_.error = error.what();
    }
  });
}

void FileMenu::drop(const fs::path& file, Thing& selected) {
  if (has_extension(file, ".toml")) return open(file);
  try {
    Scene& draft = document_.draft();
    selected =
        emit_from_mesh(draft, nearest_thing(draft, selected), file, document_.folder(), playback_.seconds());
    document_.finish_edit();
    notices_.error.clear();
  } catch (const BadInput& error) {
    notices_.error = error.what();
  }
}

void FileMenu::write(const fs::path& file) {
  try {
    document_.save(file);
  } catch (const std::runtime_error& error) {
    notices_.error = fmt::format("Not saved: {}", error.what());
    leaving_ = {};
    return;
  }
  notices_.announce("Saved " + file.string());
  go_on_leaving();
}

void FileMenu::save_to(const fs::path& file) {
  if (!document_.would_overwrite(file)) return write(file);
  to_overwrite_ = file;
  next_ = Step::ask_to_overwrite;
}

void FileMenu::begin(Step step) {
  if (step == Step::none) return;
  if (step == Step::save && !document_.file().empty()) return save_to(fs::path(document_.file()));
  begun_ = step;
  if (step == Step::choose_scene) {
    chooser_.open({"Open a scene", "Open", {"toml"}, document_.folder()});
  } else if (step == Step::save || step == Step::choose_name) {
    chooser_.open({"Save the scene as", "Save", {"toml"}, document_.folder(), document_.title() + ".toml"});
  } else {
    ImGui::OpenPopup(step == Step::ask_to_save ? "unsaved" : "overwrite");
  }
}

void FileMenu::draw_chooser() {
  const std::optional<fs::path> file = chooser_.draw();
  if (file && begun_ == Step::choose_scene) {
    open(*file);
  } else if (file) {
    save_to(*file);
  }
}

void FileMenu::draw_questions() {
  if (begin_dialog("unsaved", fmt::format("Save your edits to “{}”?", document_.title()), 24)) {
    paragraph("If you do not, they are lost.");
    const auto chosen = answer({"Save", "Discard", "Cancel"}, true);
    if (chosen == 0) next_ = Step::save;
    if (chosen == 1) go_on_leaving();
    ImGui::EndPopup();
  }
  if (begin_dialog("overwrite", fmt::format("Overwrite {}?", to_overwrite_.filename().string()), 24)) {
    std::error_code missing;
    paragraph(fs::equivalent(to_overwrite_, document_.file(), missing)
                  ? "Another program has changed it. Those changes would be lost."
                  : "It exists already. What it holds would be lost.");
    const auto chosen = answer({"Overwrite", "Save as...", "Cancel"}, false);
    if (chosen == 0) write(to_overwrite_);
    if (chosen == 1) next_ = Step::choose_name;
    ImGui::EndPopup();
  }
}

void FileMenu::draw(const Area& picture) {
  begin(std::exchange(next_, Step::none));
  draw_chooser();
  draw_questions();
  // However the dialogs were left, a later save must not close the window.
  if (next_ == Step::none && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) leaving_ = {};
  notices_.draw(document_, picture);
}

}  // namespace mote::app
