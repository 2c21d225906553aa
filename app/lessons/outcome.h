// What running one variant of a lesson gave. The terminal, the JSON and the window all show this.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/lessons/byte_trace.h"
#include "layout/compare.h"
#include "sim/world.h"

namespace mote::lessons {

using Numbers = std::vector<double>;

enum class Variant : std::uint8_t { broken, fixed };
constexpr std::array kVariants{Variant::broken, Variant::fixed};

constexpr const char* name_of(Variant variant) { return variant == Variant::broken ? "broken" : "fixed"; }

enum class Source : std::uint8_t { device, replayed, gl_driver, needs_gpu, unavailable, failed };

constexpr const char* name_of(Source source) {
  return std::array{"device", "replayed", "OpenGL driver", "needs a GPU", "unavailable", "failed"}.at(
      static_cast<std::size_t>(source));
}

// A line of the table of what was sent and what arrived.
struct Row {
  std::string name;
  std::string sent;
  std::string arrived;

  [[nodiscard]] bool wrong() const { return sent != arrived; }
  bool operator==(const Row&) const = default;
};

struct Speed {
  std::string name;
  double gigabytes_per_second = 0;
  Variant variant = Variant::broken;
};

struct Outcome {
  Source source = Source::failed;
  std::string detail{};  // which device or compiler, or what stood in the way
  Numbers observed{};    // empty if nothing ran
  Numbers predicted{};   // arithmetic that stands in for a missing GPU, and never counts as observed

  std::vector<Row> rows{};
  const char* sent_title = "sent";
  const char* arrived_title = "arrived";
  std::vector<Speed> speeds{};
  std::string finding{};  // a sentence about this run
  std::optional<layout::Comparison> comparison{};
  ByteTrace trace{};
  std::optional<sim::World> world{};  // made from the values that arrived
};

struct Outcomes {
  Outcome broken;
  Outcome fixed;

  const Outcome& operator[](Variant variant) const { return variant == Variant::broken ? broken : fixed; }
};

}  // namespace mote::lessons
