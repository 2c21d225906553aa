// The device's report of the field values that it received in a functor.
//
// Fields are sent one by one, in the order of `describe`, and not as the functor's bytes. A copy of the
// bytes would come back unchanged even if the device looked for a field in the wrong place.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "sim/param.h"

namespace mote::sim {

// Calls visit(owner, param, value) for each plain field of `functor` and of the functors inside it.
// A FunctorSet counts as one field, its size, followed by its members' fields.
template <Described Functor, class Visit>
MOTE_HD void for_each_value(const Functor& functor, Visit& visit) {
  for_each_param(functor, [&]<class Member>(const Member& member, const Param& param) {
    if constexpr (Described<Member>) {
      for_each_value(member, visit);
    } else if constexpr (requires { member.size(); }) {
      visit(functor, param, member.size());
      member.for_each([&](const auto& inner) { for_each_value(inner, visit); });
    } else {
      visit(functor, param, member);
    }
  });
}

constexpr std::size_t kEchoWordBytes = sizeof(std::uint32_t);

// The words that a plain value takes. For a functor it is an upper bound, as padding is not sent.
template <class T>
constexpr std::size_t kEchoWords = sizeof(T) / kEchoWordBytes;

// Returns the end of what it wrote.
template <Described Functor>
MOTE_HD std::uint32_t* write_echo(const Functor& functor, std::uint32_t* out) {
  auto write = [&out]<class Value>(const auto& /*owner*/, const Param& /*param*/, const Value value) {
    static_assert(sizeof(Value) % kEchoWordBytes == 0, "fields are echoed in 32-bit words");
    std::array<std::uint32_t, kEchoWords<Value>> words{};
    std::memcpy(words.data(), static_cast<const void*>(&value), sizeof(Value));
    for (const std::uint32_t word : words) *out++ = word;
  };
  for_each_value(functor, write);
  return out;
}

// By bits, so that a NaN equals itself.
template <class Value>
bool is_echo_of(const Value& value, const std::uint32_t* echo) {
  return std::ranges::equal(std::bit_cast<std::array<std::uint32_t, kEchoWords<Value>>>(value),
                            std::span(echo, kEchoWords<Value>));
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
