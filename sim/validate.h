// The one validator behind scene files, --set and the panel. It runs every frame, so a valid scene costs
// it no allocation.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "sim/backend.h"
#include "sim/key_path.h"
#include "sim/particle.h"
#include "sim/world.h"

namespace mote::sim {

struct Problem {
  std::string key;  // a KeyPath's text
  std::string reason;
};

struct MemoryBudget {
  double bytes = std::numeric_limits<double>::infinity();  // while the back end is not yet known
  double bytes_per_sprite = kBytesPerSlot;                 // twice that where GL holds a copy
  const char* kind = "memory";                             // or "GPU memory"
};

// For particles in the back end's plain memory.
MemoryBudget budget_of(const Backend& backend);

// What trails and the depth sort add to each of the emitter's slots.
double drawing_bytes_per_slot(const World& world, const Emitter& emitter, const MemoryBudget& budget);

// "from 0 to 180 degrees"
std::string allowed_range(const Param& param);

// Collects everything that is wrong, and not only the first thing.
class Validator {
 public:
  // Checks each parameter against its own Param.
  template <Described T>
  void check(const T& object, const Param& /*param*/ = {}, const KeyPath& path = {}) {
    for_each_param(object,
                   [&](const auto& member, const Param& param) { check(member, param, path / param.key); });
  }

  // Checks the rules that span parameters. Call it after check().
  void check_together(const World& world, const MemoryBudget& budget);

  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

 private:
  template <class... Ts>
  void check(const std::variant<Ts...>& variant, const Param& param, const KeyPath& path) {
    std::visit([&](const auto& held) { check(held, param, path); }, variant);
  }

  template <class T>
  void check(const std::optional<T>& table, const Param& param, const KeyPath& path) {
    if (table) check(*table, param, path);
  }

  template <class T>
  void check(const std::vector<T>& list, const Param& param, const KeyPath& path) {
    if (!check_length(list.size(), param, path)) return;
    for (std::size_t index = 0; index < list.size(); ++index) check(list[index], param, path[index]);
  }

  template <class Value>
  void check(const Curve<Value>& curve, const Param& param, const KeyPath& path) {
    if (check_times(curve.times, curve.values.size(), path, false)) check_each(curve.values, param, path);
  }

  template <class Value>
  void check(const Animated<Value>& setting, const Param& param, const KeyPath& path) {
    if (setting.is_still()) {
      check(setting.value, param, path);
    } else if (check_times(setting.times, setting.values.size(), path, true)) {
      check_each(setting.values, param, path);
    }
  }

  template <class Value>
  void check(const Values<Value>& list, const Param& param, const KeyPath& path) {
    if (check_length(list.items.size(), {.valid = {0, kMaxValues}}, path))
      check_each(list.items, param, path);
  }

  template <class Value>
  void check_each(const std::vector<Value>& values, const Param& param, const KeyPath& path) {
    for (const Value& value : values) {
      if (!check(value, param, path)) return;
    }
  }

  template <class Content>
  void check(const File<Content>& file, const Param& param, const KeyPath& path) {
    if (file.content || (file.path.empty() && param.optional)) return;
    refuse(path, file.path.empty()      ? "it needs the name of a file"
                 : file.problem.empty() ? file.path + " is not loaded"
                                        : file.problem);
  }

  template <class Choice>
    requires std::is_enum_v<Choice> || std::is_same_v<Choice, bool>
  void check(Choice /*value*/, const Param& /*param*/, const KeyPath& /*path*/) {}

  // These return whether the value is good.
  template <class Number>
    requires(std::is_arithmetic_v<Number> && !std::is_same_v<Number, bool>)
  bool check(Number value, const Param& param, const KeyPath& path) {
    // Compared in the value's own type, since the float 0.1 is not the double 0.1. NaN fails both tests.
    if (value >= static_cast<Number>(param.valid.low) && value <= static_cast<Number>(param.valid.high))
      return true;
    return refuse_number(static_cast<double>(value), param, path);
  }
  bool check(Vec3 vector, const Param& param, const KeyPath& path);
  bool check(Range range, const Param& param, const KeyPath& path);
  bool check(Color color, const Param& param, const KeyPath& path);
  bool check(const std::string& name, const Param& param, const KeyPath& path);
  bool check_length(std::size_t length, const Param& param, const KeyPath& path);
  bool check_times(const std::vector<float>& times, std::size_t values, const KeyPath& path, bool in_seconds);

  bool refuse_number(double value, const Param& param, const KeyPath& path);
  bool refuse(const KeyPath& path, std::string reason);
  void check_names(const World& world);
  void check_targets(const World& world);
  void check_births(const World& world, std::size_t index);
  void check_family(const World& world, std::size_t index, const Children& children);
  void check_looks(const World& world);
  void check_contacts(const World& world);
  void check_spheres(const World& world, std::size_t index);
  void check_memory(const World& world, const MemoryBudget& budget);

  std::vector<Problem> problems_;
};

}  // namespace mote::sim
