// Data that is too large for a functor to carry: it points to it. Whoever made the table keeps it alive.
#pragma once

#include <cstdint>

#include "sim/param.h"

namespace mote::sim {

// It has both copies' addresses, so that the host can run any functor that it sends to the device.
template <class T>
struct Table {
  const T* host = nullptr;
  const T* device = nullptr;
  std::uint32_t count = 0;

  [[nodiscard]] MOTE_HD const T* data() const {
#ifdef __CUDA_ARCH__
    __builtin_assume(__isGlobal(device));
    return device;
#else
    return host;
#endif
  }
  MOTE_HD const T& operator[](std::size_t index) const { return data()[index]; }

  bool operator==(const Table&) const = default;
  static constexpr const char* kName = "table";
  static constexpr void describe(auto field) {
    field(&Table::host, Param{.key = "host"});
    field(&Table::device, Param{.key = "device"});
    field(&Table::count, Param{.key = "count"});
  }
};

template <class T>
struct Row {
  const T* items;
  std::uint32_t count;

  template <class Visit>
  MOTE_HD void for_each(Visit visit) const {
    MOTE_NO_UNROLL
    for (std::uint32_t index = 0; index < count; ++index) visit(items[index]);
  }
};

// A list of functors as it stands at each of a run of steps, like the frames of a film. The host works out
// the animation, so any setting can be animated at no cost to a kernel. A list that is still has one row.
template <class T>
struct Reel {
  static constexpr std::uint32_t kEchoed = 8;

  Table<T> frames;
  std::int64_t first_step = 0;
  std::uint32_t count = 0;  // in each row
  std::uint32_t last_row = 0;

  [[nodiscard]] MOTE_HD Row<T> at(std::int64_t step) const {
    const std::int64_t row = step - first_step;
    return {frames.data() + (row < 0          ? 0
                             : row < last_row ? static_cast<std::uint32_t>(row)
                                              : last_row) *
                                count,
            count};
  }

  // What the echo takes as the list.
  [[nodiscard]] MOTE_HD std::uint32_t size() const { return count; }
  template <class Visit>
  MOTE_HD void for_each(Visit visit) const {
    Row<T>{frames.data(), count < kEchoed ? count : kEchoed}.for_each(visit);
  }

  bool operator==(const Reel&) const = default;
};

}  // namespace mote::sim
