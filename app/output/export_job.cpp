#include "app/output/export_job.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/files/cache_writer.h"
#include "app/files/pvd.h"
#include "app/output/catch_up.h"
#include "app/output/pipeline.h"
#include "sim/error.h"
#include "sim/host_memory.h"
#include "sim/records/recorder.h"

namespace mote::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kChunksInFlight = 4;
constexpr std::size_t kFramesSampled = 48;

constexpr std::array kKinds{FileKind{".ply", Holds::one_frame}, FileKind{".vtp", Holds::one_frame},
                            FileKind{".pvd", Holds::index}, FileKind{".usd", Holds::any_frames},
                            FileKind{".usdc", Holds::any_frames}};

CacheFormat format_of(const Plan& plan) {
  if (plan.extension() == ".ply") return ply_format();
  return plan.extension().starts_with(".usd") ? usd_format() : vtp_format();
}

// Opens and closes the files that frames go to.
class Cache {
 public:
  Cache(const Plan& plan, const sim::World& world) : plan_(plan), facts_{plan.fps(), {}} {
    for (const sim::Emitter& emitter : world.emitters) facts_.emitter_names.push_back(emitter.name);
  }

  void begin_frame(const Frame& frame, std::uint64_t particles) {
    if (!file_)
      writer_ = format_of(plan_).open(file_.emplace(plan_.file_of(frame), plan_.existing()), facts_);
    const auto number = static_cast<double>(frame.number);
    const double time_code = frame.seconds == number / plan_.fps() ? number : frame.seconds * plan_.fps();
    writer_->begin_frame({time_code, frame.seconds, particles});
    particles_ = particles;
  }

  void add(Records records) { writer_->add(records); }

  // Returns the number of finished frames.
  std::size_t end_frame() {
    writer_->end_frame();
    if (!plan_.shares_file()) close_file();
    exported_.particles += particles_;
    return ++exported_.frames;
  }

  Exported finish() {
    if (plan_.shares_file() && exported_.frames > 0) close_file();
    if (!plan_.index().empty()) write_index();
    return exported_;
  }

 private:
  void close_file() {
    writer_->finish();
    writer_.reset();
    file_->commit();
    file_.reset();
  }

  // It lists the frames of this run and of those that it resumes.
  void write_index() const {
    const auto unfinished = std::span(plan_.to_do()).subspan(exported_.frames);
    std::vector<IndexEntry> entries;
    for (const Frame& frame : plan_.frames()) {
      if (std::ranges::binary_search(unfinished, frame.number, {}, &Frame::number)) continue;
      entries.push_back({frame.seconds, plan_.index().stem() / plan_.file_of(frame).filename()});
    }
    if (entries.empty()) return;
    OutputFile file(plan_.index(), plan_.existing());
    write_pvd(file, entries);
    file.commit();
  }

  const Plan& plan_;
  CacheFacts facts_;
  std::optional<OutputFile> file_;
  std::unique_ptr<CacheWriter> writer_;
  std::uint64_t particles_ = 0;
  Exported exported_;
};

// The bytes that come free as old frames are replaced. A file stays until its successor is whole.
double bytes_replaced(const Plan& plan) {
  if (plan.shares_file()) return 0;
  double total = 0;
  double largest = 0;
  for (const Frame& frame : plan.to_do()) {
    std::error_code missing;
    const auto bytes = static_cast<double>(fs::file_size(plan.file_of(frame), missing));
    if (missing) continue;
    total += bytes;
    largest = std::max(largest, bytes);
  }
  return total - largest;
}

}  // namespace

Plan plan_export(const OutputOptions& output) { return {output, kKinds}; }

sim::MemoryBudget export_budget(const sim::Backend& backend) {
  sim::MemoryBudget budget = sim::budget_of(backend);
  budget.bytes *=
      static_cast<double>(sim::kBytesPerSlot) / (sim::kBytesPerSlot + sim::Recorder::kBytesPerSlot);
  return budget;
}

double estimate_cache_bytes(const Plan& plan, double keep, const sim::World& world, sim::Backend& backend) {
  const std::vector<Frame>& frames = plan.to_do();
  std::vector<double> times(std::min(frames.size(), kFramesSampled));
  for (std::size_t sample = 0; sample < times.size(); ++sample)
    times[sample] = frames[(2 * sample + 1) * frames.size() / (2 * times.size())].seconds;
  return sim::estimate_alive(backend, world, times) * keep *
         static_cast<double>(frames.size() * format_of(plan).bytes_per_particle);
}

void require_disk_space(const Plan& plan, double bytes) {
  if (plan.to_do().empty()) return;
  std::error_code error;
  fs::path place = fs::absolute(plan.file_of(plan.to_do().front()));
  if (fs::is_other(place, error)) return;  // a pipe or a device
  while (!fs::exists(place, error) && place.has_relative_path()) place = place.parent_path();
  const fs::space_info space = fs::space(place, error);
  if (error || space.capacity == 0) return;  // some network file systems do not say
  const double room = static_cast<double>(space.available) + bytes_replaced(plan);
  if (bytes <= room) return;
  throw BadInput(
      fmt::format("{}: the cache would take about {}, and the disk has room for {}. Export fewer "
                  "frames, or thin the particles with --keep",
                  plan.name(), sim::format_bytes(bytes), sim::format_bytes(room)));
}

Exported export_frames(const Plan& plan, double keep, const sim::World& world, sim::Backend& backend,
                       const Watcher& watcher) {
  sim::Recorder recorder(backend, world, keep);
  const sim::Buffer chunks =
      backend.allocate_shared(kChunksInFlight * recorder.chunk_size() * sizeof(sim::Record));
  Cache cache(plan, world);
  Pipeline pipeline(kChunksInFlight);  // only its tasks touch the cache, one after another
  for (const Frame& frame : plan.to_do()) {
    if (!catch_up(recorder, frame.seconds, world.steps_per_second, watcher)) break;
    std::uint64_t left = recorder.go_to(frame.seconds);
    pipeline.start([&cache, frame, left] { cache.begin_frame(frame, left); });
    while (left > 0 && !watcher.should_stop()) {
      const Records records = recorder.read(static_cast<sim::Record*>(chunks.get()) +
                                            pipeline.free_slot() * recorder.chunk_size());
      pipeline.start([&cache, records] { cache.add(records); });
      left -= records.size();
    }
    if (left > 0) break;
    pipeline.start([&] { watcher.finished(cache.end_frame()); });
  }
  pipeline.finish();
  return cache.finish();
}

}  // namespace mote::app
