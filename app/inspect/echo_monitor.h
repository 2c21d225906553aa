// Compares, frame by frame, the field values that the device received with those that the host sent.
//
// The launched functor itself writes its fields to pinned memory (sim/echo.h). They are read a frame or two
// later, once an event says that they have arrived, so the check never makes a frame wait.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sim/backend.h"
#include "sim/echo.h"

namespace mote::app {

struct EchoedField {
  std::string functor;  // the type that holds it
  std::string field;
  std::string sent;
  std::string received;
  bool differs = false;
};

template <class Value>
std::string echo_text(const Value& value) {
  if constexpr (std::is_same_v<Value, sim::Vec3>) {
    return fmt::format("{:.4g}, {:.4g}, {:.4g}", value.x, value.y, value.z);
  } else if constexpr (std::is_same_v<Value, sim::Range>) {
    return fmt::format("{:.4g} to {:.4g}", value.low, value.high);
  } else if constexpr (std::is_enum_v<Value>) {
    return fmt::to_string(static_cast<int>(value));
  } else if constexpr (std::is_pointer_v<Value>) {
    return fmt::to_string(fmt::ptr(value));
  } else if constexpr (std::is_floating_point_v<Value> || sizeof(Value) > sizeof(std::uint64_t)) {
    return fmt::format("{:.6g}", static_cast<double>(value));
  } else {
    return fmt::to_string(value);
  }
}

// The fields of `sent`, beside their echo if there is one.
template <sim::Described Functor>
std::vector<EchoedField> echoed_fields(const Functor& sent, const std::uint32_t* echo = nullptr) {
  std::vector<EchoedField> fields;
  auto add = [&]<class Value>(const auto& owner, const sim::Param& param, const Value& value) {
    fields.push_back({sim::name_of(owner), param.key, echo_text(value), "", false});
    if (echo == nullptr) return;
    Value received{};
    std::memcpy(static_cast<void*>(&received), echo, sizeof(Value));
    fields.back().received = echo_text(received);
    fields.back().differs = !sim::is_echo_of(value, echo);
    echo += sim::kEchoWords<Value>;
  };
  sim::for_each_value(sent, add);
  return fields;
}

template <sim::Described Functor>
class EchoMonitor {
 public:
  explicit EchoMonitor(sim::Backend& backend) : backend_(backend) {}
  EchoMonitor(const EchoMonitor&) = delete;
  EchoMonitor& operator=(const EchoMonitor&) = delete;

  // Checks what has arrived, and gives the place for this frame's echoes, kEchoWords<Functor> apart. It is
  // null, and the frame goes unchecked, if the device is too far behind.
  [[nodiscard]] std::uint32_t* begin_frame(std::size_t launches) {
    for (; checked_ < begun_ && at(checked_).fence->finished(); ++checked_) check(at(checked_));
    // One frame stays untouched, because fields() shows it.
    open_ = launches > 0 && begun_ - checked_ + 1 < frames_.size();
    if (!open_) return nullptr;
    Frame& frame = at(begun_);
    if (launches > frame.room) {
      frame.words = backend_.allocate_shared(launches * kBytesEach);
      frame.room = launches;
    }
    // A launch that reports nothing must not pass on an earlier frame's answer.
    std::memset(frame.words.get(), 0xff, launches * kBytesEach);
    return frame.echo(0);
  }

  // Call it after the launches. `tables` keeps alive what they point to.
  void end_frame(std::span<const Functor> sent, std::shared_ptr<const void> tables = {}) {
    if (!std::exchange(open_, false)) return;
    Frame& frame = at(begun_);
    frame.sent.assign(sent.begin(), sent.end());
    frame.tables = std::move(tables);
    if (!frame.fence) frame.fence = backend_.make_timer();
    frame.fence->stop();
    ++begun_;
  }

  [[nodiscard]] std::uint64_t frames_checked() const { return checked_; }
  [[nodiscard]] std::uint64_t frames_differing() const { return differing_; }

  // Of one launch in the last frame checked, or of the last launch that differed if there ever was one.
  [[nodiscard]] std::vector<EchoedField> fields(std::size_t launch) const {
    if (differing_ > 0 || checked_ == 0) return last_difference_;
    const Frame& frame = frames_.at((checked_ - 1) % frames_.size());
    launch = std::min(launch, frame.sent.size() - 1);
    return echoed_fields(frame.sent[launch], frame.echo(launch));
  }

 private:
  static constexpr std::size_t kBytesEach = sim::kEchoWords<Functor> * sim::kEchoWordBytes;

  struct Frame {
    sim::Buffer words{nullptr, nullptr};
    std::size_t room = 0;  // in launches
    std::vector<Functor> sent;
    std::shared_ptr<const void> tables;
    std::unique_ptr<sim::Timer> fence;

    [[nodiscard]] std::uint32_t* echo(std::size_t launch) const {
      return static_cast<std::uint32_t*>(words.get()) + launch * sim::kEchoWords<Functor>;
    }
  };

  Frame& at(std::uint64_t number) { return frames_.at(number % frames_.size()); }

  void check(const Frame& frame) {
    for (std::size_t launch = 0; launch < frame.sent.size(); ++launch) {
      if (sim::echo_matches(frame.sent[launch], frame.echo(launch))) continue;
      last_difference_ = echoed_fields(frame.sent[launch], frame.echo(launch));
      ++differing_;
      return;
    }
  }

  sim::Backend& backend_;
  std::array<Frame, 6> frames_;
  std::uint64_t begun_ = 0;
  std::uint64_t checked_ = 0;
  std::uint64_t differing_ = 0;
  bool open_ = false;
  std::vector<EchoedField> last_difference_;
};

}  // namespace mote::app
