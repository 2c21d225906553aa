// Draws what the host sent in a functor's fields beside what the device says it received.
#pragma once

#include <span>

#include "app/inspect/echo_monitor.h"

namespace mote::app {

// Only the fields that belong to the type `functor`. Those that differ are red.
void draw_echo(std::span<const EchoedField> fields, std::string_view functor);

}  // namespace mote::app
