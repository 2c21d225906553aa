#include "app/panel/notices.h"

#include <fmt/format.h>

#include "app/panel/widgets.h"
#include "layout/text.h"

namespace mote::app {
namespace {

constexpr double kSecondsOfNews = 3;
constexpr std::size_t kMostErrorLines = 6;

// Returns whether it is dismissed.
bool error_notice(const char* title, const std::string& message) {
  ImGui::PushID(title);
  label(title, colors::kBad);
  std::vector<std::string> lines = layout::split_lines(message);
  if (lines.size() > kMostErrorLines) {
    lines[kMostErrorLines - 1] = fmt::format("and {} more", lines.size() - kMostErrorLines + 1);
    lines.resize(kMostErrorLines);
  }
  for (const std::string& line : lines) paragraph(line, colors::kText);
  const bool dismissed = ImGui::Button("Dismiss");
  ImGui::PopID();
  return dismissed;
}

}  // namespace

void Notices::announce(std::string news) {
  error.clear();
  news_ = std::move(news);
  news_until_ = ImGui::GetTime() + kSecondsOfNews;
}

void Notices::draw(Document& document, const Area& picture) {
  Document::Disk& disk = document.disk;
  const bool has_news = ImGui::GetTime() < news_until_;
  if (!has_news && error.empty() && disk.error.empty() && !disk.is_newer) return;
  ImGui::SetNextWindowPos({picture.min.x + em(1), picture.min.y + em(1)});
  ImGui::SetNextWindowSize({std::min(em(34), picture.max.x - picture.min.x - em(2)), 0});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyleColorVec4(ImGuiCol_PopupBg));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
  ImGui::Begin("notices", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  if (disk.is_newer) {
    paragraph("The file has changed on disk, and you have unsaved edits.", colors::kAccent);
    if (ImGui::Button("Load the file")) document.reload();
    tooltip("Undo brings your edits back.");
    next_part();
    if (ImGui::Button("Keep my edits")) disk.is_newer = false;
  }
  if (!disk.error.empty() &&
      error_notice("The file was not reloaded. The last good scene keeps running.", disk.error))
    disk.error.clear();
  if (!error.empty() && error_notice("That did not work.", error)) error.clear();
  if (has_news) paragraph(news_, colors::kGood);
  ImGui::End();
}

}  // namespace mote::app
