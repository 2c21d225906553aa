// The baseline's one source. It is built without Mote's exact-maths flags, as its users would build it.
// Each back end includes it once, and the unnamed namespace keeps the linker from merging the two.
#pragma once

#include <thrust/copy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>

#include <atomic>
#include <cmath>
#include <numbers>

#include "app/bench/usual.h"
#include "sim/functors/curl_noise.h"

namespace mote::app {
namespace {  // NOLINT(misc-anonymous-namespace-in-header)

constexpr float kStepSeconds = 1.0F / Fountain::kStepsPerSecond;

// A PCG generator, seeded for each particle and frame.
struct Random {
  std::uint32_t state;

  MOTE_HD float operator()() {
    state = state * 747796405U + 2891336453U;
    const std::uint32_t word = ((state >> ((state >> 28U) + 4U)) ^ state) * 277803737U;
    state = (word >> 22U) ^ word;
    return static_cast<float>(state >> 8U) * 0x1p-24F;
  }
};

// The same waves as Mote's, through the maths library's sine.
struct Swirls {
  std::array<sim::Wave, std::size_t{Fountain::kOctaves} * sim::kWavesInOctave> waves{};

  Swirls() {
    for (int index = 0; sim::Wave& wave : waves) {
      const int octave = index / sim::kWavesInOctave;
      wave = sim::wave_of(octave, index++ % sim::kWavesInOctave);
      wave.number = wave.number * (2 * std::numbers::pi_v<float> / Fountain::kSwirlSize);
      wave.swing =
          wave.swing *
          std::ldexp(Fountain::kSwirlStrength * kStepSeconds / std::numbers::sqrt3_v<float>, -octave);
    }
  }

  MOTE_HD void operator()(const float4& at, float4& velocity) const {
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
    for (const sim::Wave& wave : waves) {
      const float push =
          sinf(wave.number.x * at.x + wave.number.y * at.y + wave.number.z * at.z + wave.phase);
      velocity = {velocity.x + wave.swing.x * push, velocity.y + wave.swing.y * push,
                  velocity.z + wave.swing.z * push, velocity.w};
    }
  }
};

struct StillAir {
  MOTE_HD void operator()(const float4& /*at*/, float4& /*velocity*/) const {}
};

template <class Air>
struct UsualStep {
  float4* positions;
  float4* velocities;
  Fountain fountain;
  float cone_depth = 1 - std::cos(Fountain::kSpreadDegrees * std::numbers::pi_v<float> / 180);
  std::uint32_t frame = 0;
  Air air{};

  MOTE_HD void spawn(Random& random, float4& position, float4& velocity) const {
    const float turn = 2 * std::numbers::pi_v<float> * random();
    const float up = 1 - cone_depth * random();
    const float speed = Fountain::kSlowest + (Fountain::kFastest - Fountain::kSlowest) * random();
    const float out = sqrtf(1 - up * up) * speed;
    const float life = fountain.shortest_life + (fountain.longest_life - fountain.shortest_life) * random();
    const float age = kStepSeconds * random();
    velocity = {out * cosf(turn), up * speed, out * sinf(turn), life};
    position = {velocity.x * age, Fountain::kNozzleHeight + velocity.y * age, velocity.z * age, age};
    velocity.y += Fountain::kGravity * age;
  }

  MOTE_HD void move(float4& position, float4& velocity) const {
    constexpr float kKept = 1 - Fountain::kDrag * kStepSeconds;
    constexpr float kFall = Fountain::kGravity * kStepSeconds;
    air(position, velocity);
    velocity = {velocity.x * kKept, velocity.y * kKept + kFall, velocity.z * kKept, velocity.w};
    position = {position.x + velocity.x * kStepSeconds, position.y + (velocity.y - kFall / 2) * kStepSeconds,
                position.z + velocity.z * kStepSeconds, position.w + kStepSeconds};
    if (position.y < 0) {
      position.y *= -Fountain::kRestitution;
      velocity.y *= -Fountain::kRestitution;
    }
  }

  MOTE_HD void operator()(std::uint32_t index) const {
    float4 position = positions[index];
    float4 velocity = velocities[index];
    move(position, velocity);
    if (position.w >= velocity.w) {
      Random random{index ^ (frame * 0x9e3779b9U)};
      spawn(random, position, velocity);
    }
    positions[index] = position;
    velocities[index] = velocity;
  }
};

// Gives each particle a random age, as after a long run.
template <class Air>
struct UsualStart {
  UsualStep<Air> step;

  MOTE_HD void operator()(std::uint32_t index) const {
    Random random{index};
    float4 position;
    float4 velocity;
    float age = 0;
    do {
      step.spawn(random, position, velocity);
      age = step.fountain.longest_life * random();
    } while (age >= velocity.w);
    while (position.w + kStepSeconds <= age) step.move(position, velocity);
    step.positions[index] = position;
    step.velocities[index] = velocity;
  }
};

MOTE_HD void add_atomically(float& sum, float value) {
#ifdef __CUDA_ARCH__
  atomicAdd(&sum, value);
#else
  std::atomic_ref(sum).fetch_add(value, std::memory_order_relaxed);
#endif
}

struct UsualDraw {
  const float4* positions;
  const float4* velocities;
  float* light;
  Shot shot;
  float sine = std::sin(Fountain::kPitchDegrees * std::numbers::pi_v<float> / 180);
  float cosine = std::sqrt(1 - sine * sine);

  MOTE_HD void operator()(std::uint32_t index) const {
    const float4 position = positions[index];
    const float up = position.y - Fountain::kTargetHeight;
    const float depth = shot.distance - (sine * up + cosine * position.z);
    const auto width = static_cast<float>(shot.width);
    const auto height = static_cast<float>(shot.height);
    const float scale = Fountain::kFocalOverHeight * height / depth;
    const float x = width / 2 + position.x * scale;
    const float y = height / 2 + (cosine * up - sine * position.z) * scale;
    if (depth < 0.1F || x < 0 || x >= width || y < 0 || y >= height) return;

    constexpr sim::Vec3 kYoung = Fountain::kYoung;
    constexpr sim::Vec3 kOld = Fountain::kOld;
    const sim::Vec3 color = (kYoung + (kOld - kYoung) * (position.w / velocities[index].w)) * (scale * scale);
    float* pixel = light + 3 * (static_cast<int>(y) * shot.width + static_cast<int>(x));
    add_atomically(pixel[0], color.x);
    add_atomically(pixel[1], color.y);
    add_atomically(pixel[2], color.z);
  }
};

struct Touch {
  float4* positions;
  float4* velocities;

  MOTE_HD void operator()(std::uint32_t index) const {
    const float4 position = positions[index];
    const float4 velocity = velocities[index];
    positions[index] = velocity;
    velocities[index] = position;
  }
};

struct Height {
  MOTE_HD double operator()(const float4& position) const { return position.y; }
};

template <class Policy, class Air>
class ThrustFountain final : public UsualFountain {
 public:
  ThrustFountain(const Policy& policy, sim::Backend& backend, const Fountain& fountain)
      : policy_(policy),
        count_(static_cast<std::uint32_t>(fountain.particles)),
        positions_(backend.allocate(count_ * sizeof(float4))),
        velocities_(backend.allocate(count_ * sizeof(float4))),
        step_{static_cast<float4*>(positions_.get()), static_cast<float4*>(velocities_.get()), fountain} {
    for_each(UsualStart<Air>{step_});
  }

  void step() override {
    ++step_.frame;
    for_each(step_);
  }

  void frame(const Shot& shot, float* light) override {
    step();
    thrust::fill_n(policy_, light, 3 * shot.width * shot.height, 0.0F);
    for_each(UsualDraw{step_.positions, step_.velocities, light, shot});
  }

  double mean_height() override {
    return thrust::transform_reduce(policy_, step_.positions, step_.positions + count_, Height{}, 0.0,
                                    cuda::std::plus<>{}) /
           count_;
  }

  void copy() override {
    thrust::copy_n(policy_, step_.positions, count_, step_.velocities);
    thrust::copy_n(policy_, step_.velocities, count_, step_.positions);
  }

  void touch() override { for_each(Touch{step_.positions, step_.velocities}); }

 private:
  template <class Functor>
  void for_each(const Functor& functor) {
    thrust::for_each_n(policy_, thrust::counting_iterator<std::uint32_t>(0), count_, functor);
  }

  Policy policy_;
  std::uint32_t count_;
  sim::Buffer positions_;
  sim::Buffer velocities_;
  UsualStep<Air> step_;
};

template <class Policy>
std::unique_ptr<UsualFountain> make_usual(const Policy& policy, sim::Backend& backend,
                                          const Fountain& fountain) {
  if (fountain.swirls) return std::make_unique<ThrustFountain<Policy, Swirls>>(policy, backend, fountain);
  return std::make_unique<ThrustFountain<Policy, StillAir>>(policy, backend, fountain);
}

}  // namespace
}  // namespace mote::app
