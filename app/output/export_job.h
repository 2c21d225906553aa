// Writes a world's particles, frame by frame, as a point cache.
#pragma once

#include "app/output/plan.h"
#include "sim/validate.h"

namespace mote::app {

// Throws BadInput.
Plan plan_export(const OutputOptions& output);

// For the particles, after what the export itself needs.
sim::MemoryBudget export_budget(const sim::Backend& backend);

// In these, `keep` is the share of the particles that is written.
double estimate_cache_bytes(const Plan& plan, double keep, const sim::World& world, sim::Backend& backend);

// Throws BadInput if the disk cannot take so many bytes.
void require_disk_space(const Plan& plan, double bytes);

struct Exported {
  std::size_t frames = 0;
  std::uint64_t particles = 0;  // in all of them together
};

Exported export_frames(const Plan& plan, double keep, const sim::World& world, sim::Backend& backend,
                       const Watcher& watcher);

}  // namespace mote::app
