// Checks the project's forces, and tells the rest of Mote about them.
#include <algorithm>
#include <climits>
#include <cstring>

#include "sim/forces.h"
#include "sim/own_list.h"

namespace mote::sim {
namespace {

constexpr bool are_distinct(std::vector<std::string_view> names) {
  std::ranges::sort(names);
  return std::ranges::adjacent_find(names) == names.end();
}

template <class... BuiltIn, class... Own>
constexpr bool have_distinct_names(const std::variant<BuiltIn...>* /*built_in*/,
                                   const std::tuple<Own...>* /*own*/) {
  return are_distinct({BuiltIn::kName..., Own::kName...});
}

static_assert(have_distinct_names(static_cast<Force*>(nullptr), static_cast<MoteOwnForces*>(nullptr)),
              "a force's kName must differ from that of every other, the built-in ones included");

template <class Functor>
constexpr bool has_distinct_keys() {
  std::vector<std::string_view> keys{"", "type", kEmittersParam.key};
  Functor::describe([&](auto /*member*/, const Param& param) { keys.emplace_back(param.key); });
  return are_distinct(keys);
}

template <class Variant, class T>
constexpr bool kHolds = false;
template <class... Ts, class T>
constexpr bool kHolds<std::variant<Ts...>, T> = (std::is_same_v<Ts, T> || ...);

// The echo gives a bool a word of its own.
template <class Functor>
constexpr std::size_t echoed_bytes() {
  std::size_t bytes = 0;
  Functor::describe([&]<class Member, class Owner>(Member Owner::* /*member*/, const Param& /*param*/) {
    static_assert(kHolds<OwnValue, Member>,
                  "a force's parameter must be a float, Vec3, int, std::int64_t or bool");
    bytes += std::max(sizeof(Member), sizeof(float));
  });
  return bytes;
}

// So that a key alone is enough to describe a member.
template <class Member>
Param completed(Param param, const Member& usual) {
  constexpr double kWidest = 1e9;
  const auto is_unset = [](Limits limits) { return limits.low == 0 && limits.high == 0; };
  if (is_unset(param.valid)) param.valid = {-kWidest, kWidest};
  if constexpr (std::is_same_v<Member, int>)
    param.valid = {std::max<double>(param.valid.low, INT_MIN), std::min<double>(param.valid.high, INT_MAX)};
  if (is_unset(param.slider) && !std::is_same_v<Member, bool>) {
    double size = 1;
    if constexpr (std::is_same_v<Member, Vec3>) {
      size = std::max<double>(size, length(usual));
    } else {
      size = std::max(size, std::abs(static_cast<double>(usual)));
    }
    param.slider = {std::max(param.valid.low, -4 * size), std::min(param.valid.high, 4 * size)};
  }
  return param;
}

template <std::size_t kIndex>
OwnFunctor pack(std::span<const OwnValue> values) {
  std::tuple_element_t<kIndex, MoteOwnForces> functor{};
  for_each_param(functor, [&]<class Member>(Member& member, const Param& /*param*/) {
    using Kept = std::conditional_t<std::is_same_v<Member, int>, std::int64_t, Member>;
    member = static_cast<Member>(std::get<Kept>(values.front()));
    values = values.subspan(1);
  });
  functor = prepared(functor);
  OwnFunctor packed{.type = kIndex};
  std::memcpy(packed.bytes.data(), &functor, sizeof functor);
  return packed;
}

template <std::size_t kIndex>
OwnType type_at() {
  using Functor = std::tuple_element_t<kIndex, MoteOwnForces>;
  static_assert(has_distinct_keys<Functor>(),
                R"(each parameter needs its own key, and not "type" or "emitters")");
  static_assert(echoed_bytes<Functor>() <= OwnFunctor::kBytes, "a force has too many parameters");
  const Functor usual{};
  OwnType type{Functor::kName, {}, own_values(usual), pack<kIndex>};
  for_each_param(usual, [&](const auto& member, const Param& param) {
    type.params.push_back(completed(param, member));
  });
  return type;
}

}  // namespace

std::span<const OwnType> own_types() {
  static const auto types = []<std::size_t... kIndices>(std::index_sequence<kIndices...>) {
    return std::array<OwnType, sizeof...(kIndices)>{type_at<kIndices>()...};
  }(std::make_index_sequence<std::tuple_size_v<MoteOwnForces>>{});
  return types;
}

std::vector<OwnValue> unpack(const OwnFunctor& packed) {
  std::vector<OwnValue> values;
  visit_own(packed, [&](const auto& functor) { values = own_values(functor); });
  return values;
}

}  // namespace mote::sim
