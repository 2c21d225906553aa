// One widget for each plain type of parameter. None clamps a typed value: judging it is the validator's job.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <span>
#include <string>

#include "sim/curve.h"
#include "sim/param.h"

namespace mote::app {

// Each fills the width that is left on the line.
void edit(float& value, const sim::Param& param);
void edit(double& value, const sim::Param& param);
void edit(std::int64_t& value, const sim::Param& param);
void edit(bool& flag, const sim::Param& param);
void edit(sim::Vec3& vector, const sim::Param& param);
void edit(sim::Range& range, const sim::Param& param);
void edit(sim::Color& color, const sim::Param& param);
void edit(sim::Values<sim::Color>& palette, const sim::Param& param);
void edit(std::string& text, const sim::Param& param);

// For text that means nothing while half typed. Returns whether it has changed.
bool edit_when_done(std::string& text, const char* hint, float width);

// A drop-down list. Returns the index that is chosen afterwards.
std::size_t choose(std::span<const char* const> names, std::size_t chosen, float width);

// A line of a list, in which "##" is text like any other. Returns whether it was clicked.
bool text_item(const std::string& text, bool selected, ImGuiSelectableFlags flags = 0);

// For widgets that share what is left of a line.
float part_width(float parts);
void next_part();

}  // namespace mote::app
