// Widgets for values with keys: curves and gradients over a particle's life, and animated settings. Each
// shows a strip, and a click on that opens an editor in which the keys can be dragged.
#pragma once

#include "app/view/playback.h"
#include "sim/animated.h"
#include "sim/param.h"

namespace mote::app {

void edit(sim::Curve<float>& curve, const sim::Param& param);
void edit(sim::Curve<sim::Color>& curve, const sim::Param& param);

// The diamond that keys a setting at the current time. Value is float, double or sim::Vec3.
template <class Value>
void key_button(sim::Animated<Value>& setting, double seconds);
constexpr float kKeyButtonEms = 1.1F;

// The value as it is now, and below it the keys, if it has any.
template <class Value>
void edit(sim::Animated<Value>& setting, const sim::Param& param, Playback& playback);

}  // namespace mote::app
