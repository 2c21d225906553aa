// One widget for each type of parameter. None clamps a typed value: judging it is the validator's job.
#pragma once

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
void edit(sim::Vec3& vector, const sim::Param& param);
void edit(sim::Range& range, const sim::Param& param);
void edit(sim::Color& color, const sim::Param& param);
void edit(std::string& text, const sim::Param& param);
void edit(sim::Curve<float>& curve, const sim::Param& param);
void edit(sim::Curve<sim::Color>& curve, const sim::Param& param);

// A drop-down list. Returns the index that is chosen afterwards.
std::size_t choose(std::span<const char* const> names, std::size_t chosen, float width);

}  // namespace mote::app
