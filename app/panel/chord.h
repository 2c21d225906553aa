// Keyboard shortcuts.
#pragma once

#include <imgui.h>

#include <initializer_list>

namespace mote::app {

// Unlike ImGui::IsKeyChordPressed, it counts a modifier that was let go in this very frame. When frames are
// slow, a quick Ctrl+S has both the S and the end of the Ctrl in one, and would be lost.
inline bool is_chord_pressed(ImGuiKeyChord chord) {
  ImGuiKeyChord held = 0;
  for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt, ImGuiMod_Super}) {
    if (ImGui::IsKeyDown(modifier) || ImGui::IsKeyReleased(modifier)) held |= modifier;
  }
  return held == (chord & ImGuiMod_Mask_) &&
         ImGui::IsKeyPressed(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), false);
}

}  // namespace mote::app
