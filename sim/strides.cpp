#include "sim/strides.h"

#include "sim/clock.h"

namespace mote::sim {
namespace {

constexpr float kNoticeable = 1e-5F;

Rotation between(Vec3 from_degrees, Vec3 to_degrees) {
  return EulerAngles(to_degrees).whole.after(EulerAngles(from_degrees).whole.inverse());
}

}  // namespace

template <class Differs>
void Strides::find_jumps(const Animated<Vec3>& setting, Differs differs) {
  for (const double seconds : setting.times) {
    if (differs(setting.at(seconds - 1e-12 * (1 + std::abs(seconds))), setting.at(seconds)))
      jumps_.push_back({seconds, setting.loop ? double{setting.times.back()} - setting.times.front() : 0});
  }
}

Strides::Strides(const Body& body, std::int64_t steps_per_second)
    : body_(body), steps_per_second_(static_cast<double>(steps_per_second)) {
  find_jumps(body.position, [](Vec3 a, Vec3 b) { return length(a - b) > kNoticeable * (1 + length(b)); });
  find_jumps(body.rotation, [](Vec3 a, Vec3 b) { return length(between(a, b).axis) > kNoticeable; });
}

Pose Strides::exactly_at(double seconds) const {
  return {body_.position.at(seconds), EulerAngles(body_.rotation.at(seconds)).whole.normalized()};
}

Stride Strides::at(std::int64_t step) const {
  const double start = static_cast<double>(step) / steps_per_second_;
  const double end = static_cast<double>(step + 1) / steps_per_second_;
  const auto falls_within = [&](const Jump& jump) {
    if (jump.period == 0) return start < jump.seconds && jump.seconds <= end;
    return std::floor((end - jump.seconds) / jump.period) > std::floor((start - jump.seconds) / jump.period);
  };
  const Pose from = exactly_at(start);
  Pose to = exactly_at(end);
  // A jump is no motion, and must not fling particles aside. It happens as the step begins.
  if (from == to || std::ranges::any_of(jumps_, falls_within)) return {to, to, {}, 0};

  Rotation turn = to.rotation.after(from.rotation.inverse());
  if (turn.cosine < 0) {
    for (Rotation* rotation : {&turn, &to.rotation}) *rotation = {rotation->axis * -1, -rotation->cosine};
  }
  const auto per_second = static_cast<float>(steps_per_second_);
  return {from, to, direction_of(turn.axis) * (2 * std::atan2(length(turn.axis), turn.cosine) * per_second),
          per_second};
}

Pose pose_at(const Body& body, double seconds, std::int64_t steps_per_second) {
  const Ticks time = ticks_at(seconds, steps_per_second);
  // A whole step is the end of the step before it.
  const std::int64_t step = whole_steps(time - 1);
  return Strides(body, steps_per_second)
      .at(step)
      .at(static_cast<float>(seconds_at(time - ticks_at_step(step), steps_per_second)));
}

}  // namespace mote::sim
