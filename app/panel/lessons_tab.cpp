#include "app/panel/lessons_tab.h"

#include "app/lessons/lesson.h"
#include "app/panel/theme.h"

namespace mote::app {

void draw_lessons_tab(std::string& clicked) {
  const auto entry = [&clicked](const std::string& name, const char* title) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (ImGui::Selectable(("##" + name).c_str(), false, 0, {0, em(2.6F)})) clicked = name;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddText({corner.x, corner.y + em(1.35F)}, colors::kText, title);
    const UseFont font(UseFont::mono);
    canvas.AddText({corner.x, corner.y + em(0.2F)}, colors::kAccent, name.c_str());
  };
  for (const lessons::Lesson& lesson : lessons::all_lessons()) entry(lesson.name, lesson.title);
  entry(std::string(lessons::kPlayground), lessons::kPlaygroundTitle);
}

}  // namespace mote::app
