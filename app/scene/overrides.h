// --set KEY=VALUE. It edits the document before that is read, so a setting is checked just as a file is.
#pragma once

#include <string_view>

#include "app/scene/toml.h"

namespace mote::app {

// An item of a list is picked by index (`emitter[0].rate`, `emitter.0.rate`), by name or by type
// (`force.drag.coefficient`), or not at all if it is the only one. Throws BadInput.
void apply_override(toml::table& document, std::string_view setting);

}  // namespace mote::app
