#include "sim/own_force.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/error.h"

namespace mote::sim {
namespace {

const OwnType& type_named(std::string_view name) {
  const auto type = std::ranges::find(own_types(), name, &OwnType::name);
  if (type == own_types().end())
    throw BadInput(fmt::format("this program has no force {:?}; list its type in mote_add_forces()", name));
  return *type;
}

template <class Value>
OwnSetting setting_of(Value value, const Param& param) {
  if constexpr (kCanAnimate<Value>) {
    return may_animate(param) ? OwnSetting(Animated<Value>(value)) : OwnSetting(value);
  } else if constexpr (std::is_same_v<Value, int>) {
    return std::int64_t{value};  // so that the validator sees a number that is too large as it was written
  } else {
    return value;
  }
}

}  // namespace

OwnForce::OwnForce(std::string_view name, std::span<const OwnValue> values) : type_(&type_named(name)) {
  for (std::size_t index = 0; index < values.size(); ++index) {
    settings_.push_back(
        std::visit([&](auto value) { return setting_of(value, type_->params.at(index)); }, values[index]));
  }
}

bool OwnForce::has_keys() const {
  bool keyed = false;
  for_each_param(*this, [&](const auto& setting, const Param& /*param*/) {
    if constexpr (requires { setting.is_still(); }) keyed = keyed || !setting.is_still();
  });
  return keyed;
}

OwnFunctor OwnForce::at(double seconds) const {
  const auto now = [seconds](const auto& setting) -> OwnValue {
    if constexpr (requires { setting.at(seconds); }) {
      return setting.at(seconds);
    } else {
      return setting;
    }
  };
  std::vector<OwnValue> values;
  values.reserve(settings_.size());
  for (const OwnSetting& setting : settings_) values.push_back(std::visit(now, setting));
  return type_->pack(values);
}

}  // namespace mote::sim
