// Particles as a binary PLY point cloud.
#pragma once

#include "app/files/output_file.h"
#include "sim/simulation.h"

namespace mote::app {

// Writes the live particles of the last advance(), each emitter's in slot order, and returns their number.
std::uint64_t write_ply(OutputFile& file, const sim::World& world, const sim::Simulation& simulation,
                        sim::Backend& backend, sim::Pages pages);

}  // namespace mote::app
