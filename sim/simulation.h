// Brings a world's particles to any time, in memory that the caller owns.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/backend.h"
#include "sim/step.h"
#include "sim/world.h"

namespace mote::sim {

// The start of each page, in the back end's memory. A mapped buffer's address may differ on every call.
using Pages = std::span<float4* const>;

class Simulation {
 public:
  // `world` must be valid. A page's slots are a multiple of kSlotAlignment.
  explicit Simulation(const World& world, Paging paging = kPlainMemory);

  // Whether `world` moves every particle just as this one does, so that the stored state holds for it.
  [[nodiscard]] bool simulates(const World& world) const;

  [[nodiscard]] const std::vector<std::size_t>& page_bytes() const { return page_bytes_; }
  [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }

  // Queues one launch for each segment, continuing from the stored state where that helps. If `echo` is
  // given, each launch reports to it in turn, kEchoWords<Step> apart.
  void advance(Backend& backend, Pages pages, Ticks time, std::uint32_t* echo = nullptr);

  // The parts of advance(), for a caller that launches the steps itself and need not store their results.
  const std::vector<Step>& plan(Pages pages, Ticks time);
  void note_stored(Ticks time);
  // The whole steps from the stored state to `time`, unless that state is of no use for it.
  [[nodiscard]] std::optional<std::uint32_t> steps_behind(Ticks time) const;

  // The functors of the last advance() or plan(), one for each segment.
  [[nodiscard]] const std::vector<Step>& launched() const { return launched_; }

  // Says that the pages no longer hold the last advance()'s state.
  void forget_state() { stored_.reset(); }

  // Waits for the back end.
  [[nodiscard]] std::uint64_t count_alive(Backend& backend, Pages pages) const;

  // Each emitter starts on a multiple of this, so that a warp's loads fill whole cache lines.
  static constexpr std::uint32_t kSlotAlignment = 32;

 private:
  struct Source {
    BirthSchedule schedule;
    Spawn spawn;
    bool operator==(const Source&) const = default;
  };
  struct Rules {
    explicit Rules(const World& world);
    std::vector<Source> sources;
    Dynamics dynamics;
    float step_seconds;
    bool operator==(const Rules&) const = default;
  };

  Rules rules_;
  Paging paging_;
  std::vector<Segment> segments_;
  std::vector<std::size_t> page_bytes_;
  std::vector<Step> launched_;
  std::optional<Ticks> stored_;
};

// Pages in the back end's plain memory.
class PlainPages {
 public:
  PlainPages(Backend& backend, std::span<const std::size_t> page_bytes);
  [[nodiscard]] Pages pages() const { return pages_; }

 private:
  std::vector<Buffer> buffers_;
  std::vector<float4*> pages_;
};

// Copies `count` slots of a launched step to the host, from index `first` on.
std::vector<Particle> download_particles(Backend& backend, const Step& step, std::uint32_t first,
                                         std::uint32_t count);

}  // namespace mote::sim
