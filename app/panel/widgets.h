// One widget for each type of parameter. None clamps a typed value: judging it is the validator's job.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "sim/animated.h"
#include "sim/file.h"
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

void edit(bool& flag, const sim::Param& param);

template <class Value>
void edit(sim::Animated<Value>& setting, const sim::Param& param) {
  edit(setting.is_still() ? setting.value : setting.values.front(), param);
}

template <class Content>
void edit(sim::File<Content>& file, const sim::Param& param) {
  std::string path = file.path;
  edit(path, param);
  if (path != file.path) file = {path};
}

template <class Value>
void edit(sim::Values<Value>& list, const sim::Param& param) {
  if (!list.items.empty()) edit(list.items.front(), param);
}

// A drop-down list. Returns the index that is chosen afterwards.
std::size_t choose(std::span<const char* const> names, std::size_t chosen, float width);

}  // namespace mote::app
