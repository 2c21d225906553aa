// Brings a world's particles to any time, in memory that the caller owns.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/backend.h"
#include "sim/births.h"
#include "sim/step.h"

namespace mote::sim {

// The start of each page, in the back end's memory. A mapped buffer's address may differ on every call.
using Pages = std::span<float4* const>;

// Pages in the back end's plain memory.
class PlainPages {
 public:
  PlainPages(Backend& backend, std::span<const std::size_t> page_bytes);
  [[nodiscard]] Pages pages() const { return pages_; }

 private:
  std::vector<Buffer> buffers_;
  std::vector<float4*> pages_;
};

class History;
class Rules;

// It works with one back end, which must outlive it.
class Simulation {
 public:
  // `world` must be valid, with its files loaded. A page's slots are a multiple of kSlotAlignment. Only the
  // selected emitters get slots; by default, all do.
  explicit Simulation(const World& world, Paging paging = kPlainMemory, const Selection& selection = {});

  // Whether `world` moves every particle just as this one does, so that the stored state holds for it.
  [[nodiscard]] bool simulates(const World& world, const Selection& selection = {}) const;

  // Takes over the spheres of the simulation that this one replaces, if they have the same births. They then
  // carry on from where they are, under this world's forces and colliders, until time goes back.
  void carry_on_from(Simulation& old);

  // Spheres that touch take one step at a time, so a far moment can take long. This works towards `time` for
  // about `patience_ms`, and returns the time that advance() can now give at once.
  Ticks approach(Backend& backend, Ticks time, double patience_ms);

  [[nodiscard]] const std::vector<std::size_t>& page_bytes() const { return page_bytes_; }
  [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }

  // Queues one launch for each segment, continuing from the stored state where that helps. If `echo` is
  // given, each launch reports to it in turn, kEchoWords<Step> apart.
  void advance(Backend& backend, Pages pages, Ticks time, std::uint32_t* echo = nullptr) {
    advance(backend, pages, time, echo, Moving::all);
  }

  // The same for a caller that looks only at emitters without contacts. The others' slots are then stale.
  void advance_but_for_spheres(Backend& backend, Pages pages, Ticks time) {
    advance(backend, pages, time, nullptr, Moving::all_but_spheres);
  }

  // The parts of advance(), for a caller that launches the steps itself and need not store their results.
  const std::vector<Step>& plan(Backend& backend, Pages pages, Ticks time) {
    return plan(backend, pages, time, Moving::all);
  }
  void note_stored(Ticks time);
  // The whole steps from the stored state to `time`, unless that state is of no use for it.
  [[nodiscard]] std::optional<std::uint32_t> steps_behind(Ticks time) const;

  // The functors of the last advance() or plan(), one for each segment.
  [[nodiscard]] const std::vector<Step>& launched() const { return launched_; }
  // Keeps what those point to alive, for whoever keeps a copy of them.
  [[nodiscard]] std::shared_ptr<const void> tables() const;

  // Says that the pages no longer hold the last advance()'s state.
  void forget_state();

  // Waits for the back end.
  [[nodiscard]] std::uint64_t count_alive(Backend& backend, Pages pages) const;

  // Each emitter starts on a multiple of this, so that a warp's loads fill whole cache lines.
  static constexpr std::uint32_t kSlotAlignment = 32;

 private:
  enum class Moving : std::uint8_t { all, all_but_spheres };

  struct State {
    Pages pages;
    std::optional<Ticks> time;
  };

  [[nodiscard]] State nearest_state(Pages pages, Ticks time) const;
  History& history(Backend& backend);
  void move_anchor(Backend& backend, Pages pages, Ticks time, Moving moving);
  void advance(Backend& backend, Pages pages, Ticks time, std::uint32_t* echo, Moving moving);
  const std::vector<Step>& plan(Backend& backend, Pages pages, Ticks time, Moving moving);
  void plan_from(Backend& backend, const State& state, Pages pages, Ticks time, Moving moving);

  Selection selection_;
  World world_;
  Paging paging_;
  std::vector<BirthSchedule> schedules_;
  std::vector<Segment> segments_;
  std::vector<std::size_t> page_bytes_;
  std::shared_ptr<const Rules> rules_;
  std::shared_ptr<History> history_;  // of the emitters with contacts
  std::vector<Step> launched_;
  std::optional<Ticks> stored_;  // the whole step that the pages hold
  std::optional<Ticks> shown_;   // the time that was last asked for
  std::optional<PlainPages> anchor_;
  std::optional<Ticks> anchored_;
  bool asked_between_ = false;
};

// Copies `count` slots of a launched step to the host, from index `first` on.
std::vector<Particle> download_particles(Backend& backend, const Step& step, std::uint32_t first,
                                         std::uint32_t count);

}  // namespace mote::sim
