// The functor that turns a particle into light on one pixel.
//
// A point gives off what a sprite of its size would, and all of that goes to one pixel. Which pixel is
// jittered, so that many points together are smooth, blurred by motion and out of focus at no further cost.
#pragma once

#include <numbers>

#include "sim/look.h"
#include "sim/points/lens.h"
#include "sim/step.h"

namespace mote::sim {

// In whole units of light. All three are zero for a particle that is not seen.
struct Deposit {
  std::uint32_t pixel;
  std::uint32_t red;
  std::uint32_t green;
  std::uint32_t blue;

  // At least as large as each channel, and below the next power of two.
  [[nodiscard]] MOTE_HD std::uint32_t bound() const { return red | green | blue; }
};

// Several draws for the price of one hash: multiples of one random word lie evenly in the unit cube. They
// stay the same through a particle's life, so pictures do not shimmer.
struct Jitter {
  std::uint32_t bits;

  [[nodiscard]] MOTE_HD float rounding() const { return unit(1); }
  [[nodiscard]] MOTE_HD float moment() const { return unit(0x9e3779b1U); }
  [[nodiscard]] MOTE_HD float across() const { return unit(0x85ebca77U) - 0.5F; }
  [[nodiscard]] MOTE_HD float upward() const { return unit(0xc2b2ae3dU) - 0.5F; }

  // Uniform in the disc of diameter 1, in x and y.
  [[nodiscard]] MOTE_HD Vec3 in_disc() const {
    const float turn = unit(0x27d4eb2fU) - 0.5F;
    const float radius = 0.5F * greater(unit(0x165667b1U), unit(0xd3a2646dU));
    return {radius * sine(turn), radius * sine(0.25F - fabsf(turn)), 0};
  }

 private:
  [[nodiscard]] MOTE_HD float unit(std::uint32_t odd) const {
    return static_cast<float>(static_cast<std::int32_t>((bits * odd) >> 8U)) * 0x1p-24F;
  }

  // Of -0.5 to 0.5 turns, to within 0.001.
  MOTE_HD static float sine(float turns) {
    const float parabola = turns * mad(fabsf(turns), -16, 8);
    return parabola * mad(fabsf(parabola), 0.225F, 0.775F);
  }
};

struct Splat {
  static constexpr float kLargestDeposit = 0x1p30F;

  const float4* over_life = nullptr;  // a Look's table, in the back end's memory
  Range size;
  Range brightness;
  float units_per_light = 1;
  Lens lens;

  // Where the particle was at some moment while the shutter was open.
  [[nodiscard]] MOTE_HD Vec3 exposed(const Particle& particle, Jitter jitter) const {
    const Motion motion = particle.motion();
    return mad(motion.velocity, -jitter.moment() * lesser(lens.shutter_seconds, particle.age()),
               motion.position);
  }

  // It has no branch that depends on the particle, so the CPU can vectorise it.
  MOTE_HD Deposit operator()(Vec3 position, const Particle& particle, const Draws& draws,
                             Jitter jitter) const {
    const Vec3 eye = lens.from_eye(position);
    const float pixels_per_metre = quick_quotient(lens.focal_pixels, greater(eye.z, lens.near));
    // Rounding the row at random gives, on average, the blend of two rows that sprites have.
    const float life = lesser(quick_quotient(particle.age(), particle.lifetime()), 1);
    const int row =
        static_cast<int>(lesser(mad(life, Look::kSamples - 1, jitter.moment()), Look::kSamples - 1));
    const float4 look = over_life[row];
    const float diameter = draws.within(size, Stream::size) * look.w * pixels_per_metre;

    const float defocus =
        lens.aperture * fabsf(pixels_per_metre - quick_quotient(lens.focal_pixels, lens.focus));
    const Vec3 blur = jitter.in_disc() * (diameter + defocus);
    const auto width = static_cast<float>(lens.width);
    const auto height = static_cast<float>(lens.height);
    const float x = mad(eye.x, pixels_per_metre, blur.x) + mad(width, 0.5F, jitter.across());
    const float y = mad(eye.y, pixels_per_metre, blur.y) + mad(height, 0.5F, jitter.upward());
    const bool seen = greater(fabsf(mad(x, 2, -width)) - width, fabsf(mad(y, 2, -height)) - height) < 0;

    const float nearness = lesser(greater(quick_quotient(eye.z, lens.near) - 1, 0), 1);
    const float fade = nearness * nearness * mad(nearness, -2, 3);
    const float area = std::numbers::pi_v<float> / 4 * diameter * diameter;
    const float gain =
        lesser(draws.within(brightness, Stream::brightness) * area * fade * units_per_light, kLargestDeposit);
    const float shown = seen && particle.alive() ? gain : 0;
    // Rounding at random keeps the mean right, however faint a particle is.
    const auto units = [&](float light) {
      return static_cast<std::uint32_t>(static_cast<std::int32_t>(mad(light, shown, jitter.rounding())));
    };
    const std::int32_t pixel =
        static_cast<std::int32_t>(seen ? y : 0) * lens.width + static_cast<std::int32_t>(seen ? x : 0);
    return {static_cast<std::uint32_t>(pixel), units(look.x), units(look.y), units(look.z)};
  }

  static constexpr const char* kName = "splat";
  static constexpr void describe(auto field) {
    field(&Splat::over_life, Param{.key = "over_life"});
    field(&Splat::size, Param{.key = "size"});
    field(&Splat::brightness, Param{.key = "brightness"});
    field(&Splat::units_per_light, Param{.key = "units_per_light"});
    field(&Splat::lens, Param{.key = "lens"});
  }
};

// What is launched for an emitter of points.
struct PointPass {
  Step step;
  Splat splat;
  std::uint32_t stores = 1;  // whether the particles go back to memory

  [[nodiscard]] MOTE_HD Draws draws_at(std::uint32_t index) const {
    return {step.spawn.key, step.ring.birth_number(step.rank_at(index))};
  }

  [[nodiscard]] MOTE_HD Deposit deposit(std::uint32_t index, const Particle& particle) const {
    const Draws draws = draws_at(index);
    const Jitter jitter{draws.bits(Stream::jitter)};
    Vec3 position = particle.motion().position;
    if (splat.lens.shutter_seconds > 0) {
      // Going straight back from a bounce would lead into the collider.
      const Vec3 earlier = splat.exposed(particle, jitter);
      if (!is_inside(step.dynamics.colliders, earlier)) position = earlier;
    }
    return splat(position, particle, draws, jitter);
  }

  static constexpr const char* kName = "point_pass";
  static constexpr void describe(auto field) {
    field(&PointPass::step, Param{.key = "step"});
    field(&PointPass::splat, Param{.key = "splat"});
    field(&PointPass::stores, Param{.key = "stores"});
  }
};

}  // namespace mote::sim
