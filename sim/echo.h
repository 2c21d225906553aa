// The device's report of the field values that it received in a functor.
//
// Fields are sent one by one, in the order of `describe`, and not as the functor's bytes. A copy of the
// bytes would come back unchanged even if the device looked for a field in the wrong place.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "sim/own_force.h"

namespace mote::sim {

template <class... Functors, class Visit>
MOTE_HD void for_each_value(const std::variant<Functors...>& variant, Visit& visit);

template <class Visit>
MOTE_HD void for_each_value(const OwnFunctor& own, Visit& visit);

// Calls visit(owner, param, value) for each plain field of `functor` and of the functors inside it.
// A list counts as one field, its size, followed by its members' fields. A variant's field is its index.
template <Described Functor, class Visit>
MOTE_HD void for_each_value(const Functor& functor, Visit& visit) {
  for_each_param(functor, [&]<class Member>(const Member& member, const Param& param) {
    if constexpr (Described<Member>) {
      for_each_value(member, visit);
    } else if constexpr (requires { member.index(); }) {
      visit(functor, param, static_cast<std::uint32_t>(member.index()));
      for_each_value(member, visit);
    } else if constexpr (requires { member.size(); }) {
      visit(functor, param, member.size());
      member.for_each([&](const auto& inner) { for_each_value(inner, visit); });
    } else {
      visit(functor, param, member);
    }
  });
}

template <class... Functors, class Visit>
MOTE_HD void for_each_value(const std::variant<Functors...>& variant, Visit& visit) {
  visit_held(variant, [&](const auto& held) { for_each_value(held, visit); });
}

// The device knows the real type. The host asks for the values, so that its side need not be compiled again.
template <class Visit>
MOTE_HD void for_each_value(const OwnFunctor& own, Visit& visit) {
#ifdef __CUDA_ARCH__
  visit_own(own, [&](const auto& functor) { for_each_value(functor, visit); });
#else
  const OwnType& type = own_types()[own.type];
  for (std::size_t index = 0; const OwnValue& value : unpack(own))
    std::visit([&](auto held) { visit(type, type.params[index++], held); }, value);
#endif
}

constexpr std::size_t kEchoWordBytes = sizeof(std::uint32_t);

// For what a functor keeps in lists outside itself.
constexpr std::size_t kEchoSpareBytes = 4096;

// The words that a plain value takes. For a functor it is an upper bound, as padding is not sent.
template <class T>
constexpr std::size_t kEchoWords =
    (sizeof(T) + (Described<T> ? kEchoSpareBytes : 0) + kEchoWordBytes - 1) / kEchoWordBytes;

template <class Value>
MOTE_HD std::array<std::uint32_t, kEchoWords<Value>> echo_of(const Value value) {
  std::array<std::uint32_t, kEchoWords<Value>> words{};
  std::memcpy(words.data(), static_cast<const void*>(&value), sizeof(Value));
  return words;
}

// Returns the end of what it wrote.
template <Described Functor>
MOTE_HD std::uint32_t* write_echo(const Functor& functor, std::uint32_t* out) {
  auto write = [&out](const auto& /*owner*/, const Param& /*param*/, const auto& value) {
    for (const std::uint32_t word : echo_of(value)) *out++ = word;
  };
  for_each_value(functor, write);
  return out;
}

// By bits, so that a NaN equals itself.
template <class Value>
bool is_echo_of(const Value& value, const std::uint32_t* echo) {
  return std::ranges::equal(echo_of(value), std::span(echo, kEchoWords<Value>));
}

template <Described Functor>
bool echo_matches(const Functor& sent, const std::uint32_t* echo) {
  bool matches = true;
  auto compare = [&]<class Value>(const auto& /*owner*/, const Param& /*param*/, const Value& value) {
    matches &= is_echo_of(value, echo);
    echo += kEchoWords<Value>;
  };
  for_each_value(sent, compare);
  return matches;
}

}  // namespace mote::sim
