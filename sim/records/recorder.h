// Plays a world, and hands its live particles to the host as records, a chunk at a time.
#pragma once

#include "sim/records/functors.h"
#include "sim/simulation.h"

namespace mote::sim {

class Recorder {
 public:
  // It needs this much more memory than the particles do.
  static constexpr std::size_t kBytesPerSlot = sizeof(std::uint32_t);

  // `world` must be valid. `keep` is the share of the particles that is not thinned away.
  Recorder(Backend& backend, const World& world, double keep);

  Ticks approach(Ticks time, double patience_ms) { return simulation_.approach(backend_, time, patience_ms); }

  // Brings the particles to this time, and returns how many records there are to read.
  std::uint64_t go_to(double seconds);

  // The most records that one read() gives.
  [[nodiscard]] std::uint32_t chunk_size() const { return chunk_size_; }
  // Copies the next records to `host`, each emitter's in slot order, and returns them: none at the end.
  std::span<const Record> read(Record* host);

  // How many records each emitter has left to read.
  [[nodiscard]] std::vector<std::uint64_t> counts() const;

 private:
  // A segment's slots that are yet to be read.
  struct Unread {
    const std::uint32_t* indices;
    std::uint32_t count;
  };

  void upload_tables();
  [[nodiscard]] SteppedSlots slots_in(std::size_t segment) const;
  [[nodiscard]] MakeRecord maker_for(std::size_t segment) const;

  Backend& backend_;
  World world_;
  RecordKernels kernels_ = cpu_record_kernels();
  std::uint64_t threshold_;
  Simulation simulation_;
  PlainPages memory_;
  std::uint32_t chunk_size_;
  Buffer indices_;
  Buffer chunk_;
  Buffer look_tables_;
  Buffer srgb_tables_;
  std::vector<Unread> unread_;
};

// The mean number of live particles at these times, which must rise. It is estimated from a small model of
// the world, so it is quick however large the world is.
double estimate_alive(Backend& backend, const World& world, std::span<const double> seconds);

}  // namespace mote::sim
