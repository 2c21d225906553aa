// Questions that have to be answered before anything else.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace mote::app {

// Draws the popup `id` in the middle of the screen. If it returns true, end it with ImGui::EndPopup().
bool begin_dialog(const char* id, std::string_view title, float width_in_em);

// Returns which was pressed, and closes the dialog. Enter is the first, if `is_safe`, and Escape the last.
std::optional<std::size_t> answer(const std::array<const char*, 3>& choices, bool is_safe);

}  // namespace mote::app
