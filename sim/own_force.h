// A force that another project wrote, as the user describes it. Visitors see the same parameters as they
// would in a built-in force, but the list of them is read at run time.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/animated.h"
#include "sim/functors/own_functor.h"

namespace mote::sim {

using OwnValue = std::variant<float, Vec3, int, std::int64_t, bool>;
using OwnSetting = std::variant<Animated<float>, Animated<Vec3>, float, Vec3, std::int64_t, bool>;

// The values of the members that `describe` lists, in its order.
template <Described Functor>
std::vector<OwnValue> own_values(const Functor& functor) {
  std::size_t count = 0;
  for_each_param(functor, [&](const auto& /*member*/, const Param& /*param*/) { ++count; });
  std::vector<OwnValue> values(count);  // growing it draws a false overflow warning from GCC
  auto next = values.begin();
  for_each_param(functor, [&](const auto& member, const Param& /*param*/) { *next++ = member; });
  return values;
}

struct OwnType {
  const char* name;
  std::vector<Param> params;
  std::vector<OwnValue> defaults;
  OwnFunctor (*pack)(std::span<const OwnValue>);
};

// Empty in Mote's own program.
std::span<const OwnType> own_types();

std::vector<OwnValue> unpack(const OwnFunctor& packed);

inline const char* name_of(const OwnType& type) { return type.name; }

constexpr Param kEmittersParam{
    .key = "emitters",
    .valid = {0, 1024},
    .help = "The names of the emitters that it acts on. With none, it acts on all."};

class OwnForce {
 public:
  Values<std::string> emitters;

  // Throws BadInput if the program was not built with a force of that name.
  OwnForce(std::string_view name, std::span<const OwnValue> values);

  template <class Functor>
  static OwnForce of(const Functor& functor) {
    return {Functor::kName, own_values(functor)};
  }

  [[nodiscard]] const OwnType& type() const { return *type_; }
  [[nodiscard]] bool has_keys() const;
  [[nodiscard]] OwnFunctor at(double seconds) const;

  template <class Self, class Visit>
  static void visit_params(Self& self, Visit& visit) {
    for (std::size_t index = 0; index < self.settings_.size(); ++index)
      std::visit([&](auto& setting) { visit(setting, self.type_->params[index]); }, self.settings_[index]);
    visit(self.emitters, kEmittersParam);
  }

  // In a variant it stands for one alternative for each of own_types().
  template <class Visit>
  static void for_each_kind(Visit& visit) {
    for (const OwnType& type : own_types()) visit(OwnForce(type.name, type.defaults));
  }

  bool operator==(const OwnForce&) const = default;
  static constexpr const char* kName = "own_force";

 private:
  const OwnType* type_;
  std::vector<OwnSetting> settings_;
};

inline const char* name_of(const OwnForce& force) { return force.type().name; }
inline OwnForce defaults_of(const OwnForce& force) { return {force.type().name, force.type().defaults}; }

}  // namespace mote::sim
