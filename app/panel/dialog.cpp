#include "app/panel/dialog.h"

#include <algorithm>

#include "app/panel/theme.h"
#include "app/panel/widgets.h"

namespace mote::app {

bool begin_dialog(const char* id, std::string_view title, float width_in_em) {
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(width_in_em), ImGui::GetIO().DisplaySize.x), 0});
  if (!ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove))
    return false;
  const UseFont font(UseFont::bold, 1.15F);
  paragraph(title, colors::kText);
  return true;
}

std::optional<std::size_t> answer(const std::array<const char*, 3>& choices, bool is_safe) {
  std::optional<std::size_t> chosen;
  ImGui::Dummy({0, em(0.4F)});
  const float width = part_width(3);
  for (std::size_t choice = 0; choice < choices.size(); ++choice) {
    if (choice > 0) next_part();
    if (ImGui::Button(choices.at(choice), {width, 0})) chosen = choice;
  }
  if (is_safe && ImGui::IsKeyPressed(ImGuiKey_Enter, false) && !ImGui::IsWindowAppearing()) chosen = 0;
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) chosen = choices.size() - 1;
  if (chosen) ImGui::CloseCurrentPopup();
  return chosen;
}

}  // namespace mote::app
