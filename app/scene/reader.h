// Fills a Scene from a TOML document. It checks keys and types; ranges are the validator's job.
#pragma once

#include <vector>

#include "app/scene/scene.h"
#include "app/scene/toml.h"
#include "sim/validate.h"

namespace mote::app {

// Adds to `problems` what it cannot read, and leaves the default in its place.
Scene read_scene(const toml::table& document, std::vector<sim::Problem>& problems);

}  // namespace mote::app
