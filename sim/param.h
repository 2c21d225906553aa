// How a parameter is declared once.
//
// A struct names itself with `kName` and lists its members in a static `describe`, which calls a visitor
// with each member pointer and its Param. The member initialiser is the default. Visitors do everything
// else: reading, writing, validation, widgets, the reference page, layout rows and the device's echo.
// The metadata stays outside the struct, so the struct's bytes are the bytes that a kernel receives.
#pragma once

#include <type_traits>
#include <variant>
#include <vector>

#include "sim/vec3.h"

namespace mote::sim {

struct Limits {
  double low = 0, high = 0;
};

struct Param {
  const char* key = "";
  const char* unit = "";
  Limits valid = {};
  Limits slider = {};      // what a widget offers; a typed value may go beyond it
  bool direction = false;  // must not be zero, and reaches the functor with length 1
  bool constant = false;   // cannot be animated, even in a struct that is Keyed
  bool optional = false;   // text or a file's name that may be empty
  const char* help = "";
};

// A number that is drawn for each particle, uniformly.
struct Range {
  float low = 0, high = 0;
  bool operator==(const Range&) const = default;
};

constexpr Limits kAnywhere{-1e6, 1e6};  // metres; floats are 6 cm apart out there

constexpr Param direction_param(const char* key, const char* help) {
  return {.key = key, .valid = kAnywhere, .slider = {-1, 1}, .direction = true, .help = help};
}

// A list of plain values. A std::vector is a list of tables.
template <class Value>
struct Values {
  std::vector<Value> items;
  bool operator==(const Values&) const = default;
};

constexpr std::size_t kMaxValues = 1024;

template <class T>
concept Described = requires { T::kName; };

// Calls visit(member, param) for each parameter of `object`.
template <class T, class Visit>
MOTE_HD constexpr void for_each_param(T& object, Visit visit) {
  if constexpr (requires { T::visit_params(object, visit); }) {
    T::visit_params(object, visit);
  } else {
    T::describe([&](auto member, const Param& param) { visit(object.*member, param); });
  }
}

// std::visit for the device, which can call through no table of functions.
template <std::size_t kIndex = 0, class... Ts, class Visit>
MOTE_HD decltype(auto) visit_held(const std::variant<Ts...>& variant, Visit visit) {
  if constexpr (kIndex + 1 < sizeof...(Ts)) {
    if (variant.index() != kIndex) return visit_held<kIndex + 1>(variant, visit);
  }
  const auto* held = std::get_if<kIndex>(&variant);
  if (held == nullptr) __builtin_unreachable();
  return visit(*held);
}

template <class Variant, class... Rest>
struct Join : std::type_identity<Variant> {};

template <class... As, class... Bs, class... Rest>
struct Join<std::variant<As...>, std::variant<Bs...>, Rest...> : Join<std::variant<As..., Bs...>, Rest...> {};

// One variant with the alternatives of several.
template <class... Variants>
using Joined = typename Join<Variants...>::type;

// Calls visit(T{}) for each type T that the variant can hold, or for each kind of a T that has several.
template <class... Ts, class Visit>
void for_each_alternative(const std::variant<Ts...>& /*variant*/, Visit visit) {
  const auto visit_type = [&]<class T>(std::type_identity<T>) {
    if constexpr (requires { T::for_each_kind(visit); }) {
      T::for_each_kind(visit);
    } else {
      visit(T{});
    }
  };
  (visit_type(std::type_identity<Ts>{}), ...);
}

template <Described T>
const char* name_of(const T& /*object*/) {
  return T::kName;
}

template <class... Ts>
const char* name_of(const std::variant<Ts...>& variant) {
  return std::visit([](const auto& held) { return name_of(held); }, variant);
}

template <class... Ts>
std::vector<const char*> names_in(const std::variant<Ts...>& variant) {
  std::vector<const char*> names;
  for_each_alternative(variant, [&](const auto& alternative) { names.push_back(name_of(alternative)); });
  return names;
}

template <Described T>
T defaults_of(const T& /*object*/) {
  return {};
}

// A variant with no key of its own is chosen by which alternative's key is present, not by `type`.
inline bool is_inline(const Param& param) { return *param.key == '\0'; }

// The copy of a valid struct that is sent to the back end.
template <Described T>
T prepared(T object) {
  for_each_param(object, []<class Member>(Member& member, const Param& param) {
    if constexpr (std::is_same_v<Member, Vec3>) {
      if (param.direction) member = normalized(member);
    }
  });
  return object;
}

}  // namespace mote::sim
