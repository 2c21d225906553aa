#include "sim/records/recorder.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/look.h"

namespace mote::sim {
namespace {

constexpr std::uint64_t kChunkRecords = 1U << 18U;
constexpr double kModelSlots = 20'000;

std::uint64_t slots_of(const Simulation& simulation) {
  return std::transform_reduce(simulation.segments().begin(), simulation.segments().end(), std::uint64_t{0},
                               std::plus(),
                               [](const Segment& segment) { return std::uint64_t{segment.slots}; });
}

std::vector<double> slots_by_emitter(const World& world) {
  const Simulation simulation(world);
  std::vector<double> slots(world.emitters.size());
  for (const Segment& segment : simulation.segments()) slots[segment.emitter] += segment.slots;
  return slots;
}

LookTables look_tables_of(const EmitterLook& emitter) {
  LookTables tables{};
  for (int sample = 0; sample <= LookTables::kIntervals; ++sample) {
    const float share = static_cast<float>(sample) / LookTables::kIntervals;
    const Appearance look = appearance_at(emitter, share);
    tables.color.at(sample) = {look.linear.r, look.linear.g, look.linear.b, look.opacity};
    tables.size.at(sample).x = look.size_factor;
    const Color factor = emitter.color_by_speed.at(share);
    tables.by_speed.at(sample) = {srgb_to_linear(factor.r), srgb_to_linear(factor.g),
                                  srgb_to_linear(factor.b), 1};
  }
  return tables;
}

SrgbTables make_srgb_tables() {
  SrgbTables tables{};
  for (int level = 0; level < 256; ++level)
    tables.light_by_level.at(level) = srgb_to_linear(static_cast<float>(level) / 255);
  for (int sample = 0; sample <= SrgbTables::kIntervals; ++sample) {
    const float root = static_cast<float>(sample) / SrgbTables::kIntervals;
    tables.level_by_root.at(sample) =
        static_cast<std::uint8_t>(std::lround(255 * linear_to_srgb(root * root)));
  }
  return tables;
}

// The world with few particles in each emitter.
World model_of(World world) {
  const auto shrink = [](World& part, double slots) {
    if (const auto total = static_cast<double>(slots_of(Simulation(part))); total > slots)
      scale_particles(part, slots / total);
  };
  shrink(world, kModelSlots);
  // That leaves parents as they are, which is right for a few rockets and not for a million raindrops.
  for (Emitter& emitter : world.emitters) {
    if (std::holds_alternative<Children>(emitter.emission)) continue;
    World alone{.emitters = {emitter}, .forces = {}, .colliders = {}};
    shrink(alone, kModelSlots);
    emitter.emission = alone.emitters.front().emission;
  }
  return world;
}

}  // namespace

Recorder::Recorder(Backend& backend, const World& world, double keep)
    : backend_(backend),
      world_(world),
      threshold_(static_cast<std::uint64_t>(std::ldexp(keep, 32))),
      simulation_(world),
      memory_(backend, simulation_.page_bytes()),
      chunk_size_(static_cast<std::uint32_t>(std::min(slots_of(simulation_) + 1, kChunkRecords))),
      indices_(backend.allocate(slots_of(simulation_) * kBytesPerSlot)),
      chunk_(backend.allocate(chunk_size_ * sizeof(Record))),
      look_tables_(backend.allocate(world.emitters.size() * sizeof(LookTables))),
      srgb_tables_(backend.allocate(sizeof(SrgbTables))) {
#if MOTE_HAS_CUDA
  if (backend.is_cuda()) kernels_ = cuda_record_kernels();
#endif
  upload_tables();
}

void Recorder::upload_tables() {
  auto* target = static_cast<LookTables*>(look_tables_.get());
  for (const Emitter& emitter : world_.emitters) {
    const LookTables table = look_tables_of(emitter);
    backend_.upload(target++, &table, sizeof table);
  }
  const SrgbTables srgb = make_srgb_tables();
  backend_.upload(srgb_tables_.get(), &srgb, sizeof srgb);
}

std::uint64_t Recorder::go_to(double seconds) {
  simulation_.advance(backend_, memory_.pages(), ticks_at(seconds, world_.steps_per_second));
  unread_.clear();
  auto* const indices = static_cast<std::uint32_t*>(indices_.get());
  std::uint64_t total = 0;
  for (std::size_t segment = 0; segment < simulation_.segments().size(); ++segment) {
    const IsKept is_kept{slots_in(segment), threshold_};
    unread_.push_back({indices + total, kernels_.select(backend_.stream(), is_kept, indices + total)});
    total += unread_.back().count;
  }
  return total;
}

std::vector<std::uint64_t> Recorder::counts() const {
  std::vector<std::uint64_t> counts(world_.emitters.size());
  for (std::size_t segment = 0; segment < unread_.size(); ++segment)
    counts[simulation_.segments()[segment].emitter] += unread_[segment].count;
  return counts;
}

SteppedSlots Recorder::slots_in(std::size_t segment) const {
  const Step& step = simulation_.launched()[segment];
  return {step.positions,
          step.velocities,
          step.tints,
          step.ring,
          step.spawn.key,
          step.first_slot,
          simulation_.segments()[segment].slots};
}

MakeRecord Recorder::maker_for(std::size_t segment) const {
  const std::size_t emitter = simulation_.segments()[segment].emitter;
  return {.slots = slots_in(segment),
          .look = static_cast<const LookTables*>(look_tables_.get()) + emitter,
          .srgb = static_cast<const SrgbTables*>(srgb_tables_.get()),
          .size = world_.emitters[emitter].size,
          .speed_range = world_.emitters[emitter].speed_range,
          .emitter = static_cast<std::uint32_t>(emitter),
          .emitters = static_cast<std::uint32_t>(world_.emitters.size())};
}

std::span<const Record> Recorder::read(Record* host) {
  Record* const chunk = backend_.is_cuda() ? static_cast<Record*>(chunk_.get()) : host;
  std::uint32_t filled = 0;
  for (std::size_t segment = 0; segment < unread_.size(); ++segment) {
    Unread& unread = unread_[segment];
    const std::uint32_t count = std::min(unread.count, chunk_size_ - filled);
    if (count == 0) continue;
    kernels_.make(backend_.stream(), maker_for(segment), unread.indices, count, chunk + filled);
    unread = {unread.indices + count, unread.count - count};
    filled += count;
  }
  if (chunk != host) backend_.download(host, chunk, filled * sizeof(Record));
  return {host, filled};
}

double estimate_alive(Backend& backend, const World& world, std::span<const double> seconds) {
  const std::vector<double> slots = slots_by_emitter(world);
  World model = model_of(world);
  double sum = 0;
  // Spheres that touch would take long to simulate. At most those of one longest life are alive.
  for (std::size_t index = 0; index < world.emitters.size(); ++index) {
    const Emitter& emitter = world.emitters[index];
    if (!emitter.contacts) continue;
    model.emitters[index].emission = Burst{0};
    const auto ticks = [&](double time) { return ticks_at(time, world.steps_per_second); };
    for (const double time : seconds)
      sum += BirthSchedule(world, emitter).ring_at(ticks(time), ticks(time - emitter.lifetime.high)).fresh;
  }
  const std::vector<double> model_slots = slots_by_emitter(model);

  Recorder recorder(backend, model, 1);
  for (const double time : seconds) {
    recorder.go_to(time);
    for (std::size_t emitter = 0; const std::uint64_t count : recorder.counts()) {
      if (count > 0) sum += static_cast<double>(count) * slots[emitter] / model_slots[emitter];
      ++emitter;
    }
  }
  return seconds.empty() ? 0 : sum / static_cast<double>(seconds.size());
}

}  // namespace mote::sim
