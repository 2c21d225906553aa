// Lets every number and vector of a struct be animated, without the struct knowing. Visitors see those
// members as Animated, and at() gives the plain struct as it stands at one time.
#pragma once

#include <map>
#include <string_view>

#include "sim/animated.h"
#include "sim/param.h"

namespace mote::sim {

template <Described Plain>
struct Keyed : Plain {
  // By the parameter's key. Members that are still have no entry.
  std::map<std::string_view, std::variant<Animated<float>, Animated<Vec3>>> animations;

  Keyed() = default;
  Keyed(const Plain& still) : Plain(still) {}

  [[nodiscard]] bool has_keys() const { return !animations.empty(); }

  [[nodiscard]] Plain at(double seconds) const {
    Plain now = *this;
    for_each_param(now, [&]<class Member>(Member& member, const Param& param) {
      if constexpr (kCanAnimate<Member>) {
        if (const auto found = animations.find(param.key); found != animations.end())
          member = std::get<Animated<Member>>(found->second).at(seconds);
      }
    });
    if constexpr (requires { now.move_on(seconds); }) now.move_on(seconds);  // motion that needs no keys
    return now;
  }

  // Takes the place of `describe` in for_each_param().
  template <class Self, class Visit>
  static void visit_params(Self& self, Visit& visit) {
    Plain::describe([&]<class Member, class Owner>(Member Owner::* member, const Param& param) {
      if constexpr (kCanAnimate<Member>) {
        if (may_animate(param)) return visit_animated(self, self.*member, param, visit);
      }
      visit(self.*member, param);
    });
  }

  bool operator==(const Keyed&) const = default;

 private:
  template <class Value, class Visit>
  static void visit_animated(const Keyed& self, const Value& member, const Param& param, Visit& visit) {
    const auto found = self.animations.find(param.key);
    const Animated<Value> still(member);
    visit(found == self.animations.end() ? still : std::get<Animated<Value>>(found->second), param);
  }

  template <class Value, class Visit>
  static void visit_animated(Keyed& self, Value& member, const Param& param, Visit& visit) {
    const auto found = self.animations.find(param.key);
    Animated<Value> setting =
        found == self.animations.end() ? member : std::get<Animated<Value>>(found->second);
    visit(setting, param);
    member = setting.values.empty() ? setting.value : setting.values.front();
    if (setting.is_still()) {
      self.animations.erase(param.key);
    } else {
      self.animations[param.key] = std::move(setting);
    }
  }
};

}  // namespace mote::sim
