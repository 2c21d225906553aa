// The functor that turns a particle into light on one pixel.
//
// A point gives off what a sprite of its size would, and all of that goes to one pixel. Which pixel is
// jittered, so that many points together are smooth, blurred by motion and out of focus at no further cost.
#pragma once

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

// Draws for the price of a multiplication each. Birth numbers times the square roots of primes, modulo 1,
// fill the unit cube more evenly than random numbers do. A particle keeps its draws, so pictures do not
// shimmer.
class Jitter {
 public:
  MOTE_HD explicit Jitter(const Draws& draws)
      : number_(static_cast<std::uint32_t>(draws.birth + draws.key)) {}

  [[nodiscard]] MOTE_HD float rounding() const { return unit(0x6a09e667U); }
  [[nodiscard]] MOTE_HD float moment() const { return unit(0xbb67ae85U); }
  [[nodiscard]] MOTE_HD float across() const { return centred(0x3c6ef373U); }
  [[nodiscard]] MOTE_HD float upward() const { return centred(0xa54ff53bU); }

  // Uniform in the disc of diameter 1, in x and y.
  [[nodiscard]] MOTE_HD Vec3 in_disc() const {
    const float turn = centred(0x510e527fU);
    const float radius = greater(fabsf(centred(0x9b05688dU)), fabsf(centred(0x5be0cd19U)));
    return {radius * sine(turn), radius * sine(0.25F - fabsf(turn)), 0};
  }

 private:
  // In [0, 1).
  [[nodiscard]] MOTE_HD float unit(std::uint32_t root) const {
    return static_cast<float>(static_cast<std::int32_t>((number_ * root) >> 8U)) * 0x1p-24F;
  }

  // From -0.5 to 0.5.
  [[nodiscard]] MOTE_HD float centred(std::uint32_t root) const {
    return static_cast<float>(static_cast<std::int32_t>(number_ * root)) * 0x1p-32F;
  }

  // Of -0.5 to 0.5 turns, to within 0.001.
  MOTE_HD static float sine(float turns) {
    const float parabola = turns * mad(fabsf(turns), -16, 8);
    return parabola * mad(fabsf(parabola), 0.225F, 0.775F);
  }

  std::uint32_t number_;
};

// What one particle looks like now.
struct Traits {
  float4 look;  // its row of the Look's table
  float size;
  float brightness;
};

MOTE_HD float4 tinted(float4 look, Vec3 tint) {
  return {look.x * tint.x, look.y * tint.y, look.z * tint.z, look.w};
}
MOTE_HD float4 tinted(float4 look, float4 tint) { return tinted(look, Vec3{tint.x, tint.y, tint.z}); }

struct Splat {
  static constexpr float kLargestDeposit = 0x1p30F;
  static constexpr float kSmallestBlur = 0.5F;  // pixels; anti-aliasing hides less
  static constexpr float kMargin = 0x1p-8F;     // pixels; rounding must not carry a point off the picture

  const float4* table = nullptr;  // a Look's over_life and then its by_speed, in the back end's memory
  Range size;
  Range brightness;
  float units_per_light = 1;  // for a disc that is one pixel across
  Lens lens;
  float slowest = 0;
  float rows_per_speed = 0;
  const float* depths = nullptr;  // of the solid at each pixel, unless none can hide these points

  // Judged where the particle really is, whichever pixel its light is jittered to.
  [[nodiscard]] MOTE_HD bool is_hidden(Vec3 position) const {
    constexpr float kSlackPixels = 4;  // keeps a particle that lies on a slanted surface in sight
    const Vec3 eye = lens.from_eye(position);
    const float pixels_per_metre = quick_quotient(lens.focal_pixels, greater(eye.z, lens.near));
    const auto pixel_at = [pixels_per_metre](float metres, float half) {
      return static_cast<int>(clamped(mad(metres, pixels_per_metre, half), 0, mad(half, 2, -1)));
    };
    const float depth =
        depths[pixel_at(eye.y, lens.half_height) * lens.width + pixel_at(eye.x, lens.half_width)];
    return (eye.z - depth) * pixels_per_metre > kSlackPixels;
  }

  // Where the particle was at some moment while the shutter was open.
  [[nodiscard]] MOTE_HD Vec3 exposed(const Particle& particle, const Draws& draws) const {
    const Motion motion = particle.motion();
    return mad(motion.velocity, -Jitter(draws).moment() * lesser(lens.shutter_seconds, particle.age()),
               motion.position);
  }

  // Rounding the row at random gives, on average, the blend of two rows that sprites have.
  [[nodiscard]] MOTE_HD static int row_of(const Particle& particle, Jitter jitter) {
    constexpr float kLastRow = Look::kSamples - 1;
    const float life = quick_quotient(particle.age(), fabsf(particle.lifetime()));
    return static_cast<int>(lesser(mad(life, kLastRow, jitter.moment()), kLastRow));
  }

  // In the second half of the table.
  [[nodiscard]] MOTE_HD int speed_row_of(Vec3 velocity, Jitter jitter) const {
    const float row = mad(quick_root(dot(velocity, velocity)) - slowest, rows_per_speed, jitter.moment());
    return Look::kSamples + static_cast<int>(clamped(row, 0, Look::kSamples - 1));
  }

  // The CPU vectorises this, so each branch must be one that a compiler can turn into a choice of values.
  MOTE_HD Deposit operator()(Vec3 position, bool alive, const Traits& traits, Jitter jitter) const {
    const float4& look = traits.look;
    const Vec3 eye = lens.from_eye(position);
    const float pixels_per_metre = quick_quotient(lens.focal_pixels, greater(eye.z, lens.near));
    const float diameter = traits.size * look.w * pixels_per_metre;

    float x = mad(eye.x, pixels_per_metre, jitter.across());
    float y = mad(eye.y, pixels_per_metre, jitter.upward());
    const float blur = mad(lens.aperture, fabsf(pixels_per_metre - lens.sharp_pixels_per_metre), diameter);
    if (blur > kSmallestBlur) {
      const Vec3 offset = jitter.in_disc();
      x = mad(offset.x, blur, x);
      y = mad(offset.y, blur, y);
    }
    const bool seen = greater(fabsf(x) - lens.half_width, fabsf(y) - lens.half_height) < -kMargin;

    const float nearness = lesser(greater(mad(eye.z, lens.per_near, -1), 0), 1);
    const float fade = nearness * nearness * mad(nearness, -2, 3);
    const float light = traits.brightness * diameter * diameter * fade;
    const float gain = seen && alive ? lesser(light * units_per_light, kLargestDeposit) : 0;
    // Rounding at random keeps the mean right, however faint a particle is.
    const auto units = [&](float tint) {
      return static_cast<std::uint32_t>(static_cast<int>(mad(tint, gain, jitter.rounding())));
    };
    const int pixel = static_cast<int>(seen ? y + lens.half_height : 0) * lens.width +
                      static_cast<int>(seen ? x + lens.half_width : 0);
    return {static_cast<std::uint32_t>(pixel), units(look.x), units(look.y), units(look.z)};
  }

  static constexpr const char* kName = "splat";
  static constexpr void describe(auto field) {
    field(&Splat::table, Param{.key = "table"});
    field(&Splat::size, Param{.key = "size"});
    field(&Splat::brightness, Param{.key = "brightness"});
    field(&Splat::units_per_light, Param{.key = "units_per_light"});
    field(&Splat::lens, Param{.key = "lens"});
    field(&Splat::slowest, Param{.key = "slowest"});
    field(&Splat::rows_per_speed, Param{.key = "rows_per_speed"});
    field(&Splat::depths, Param{.key = "depths"});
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

  [[nodiscard]] MOTE_HD SolidsAt solids_now() const {
    // On a whole step, particles have met the solids of the step before, at its end.
    if (step.tail_seconds > 0) return {step.dynamics.solids.at(step.last_step), step.tail_seconds};
    return {step.dynamics.solids.at(step.last_step - 1), step.pace.glide.seconds};
  }

  // `table` is `splat.table`, or a nearer copy of it.
  template <Tier kTier>
  [[nodiscard]] MOTE_HD Deposit deposit(std::uint32_t index, const Particle& particle, const float4* table,
                                        Tint tint = kWhite) const {
    const Draws draws = draws_at(index);
    Vec3 position = particle.motion().position;
    if (splat.lens.shutter_seconds > 0) {
      // Going straight back from a bounce would lead into the collider.
      const Vec3 earlier = splat.exposed(particle, draws);
      if (!is_inside(step.dynamics.planes, earlier) &&
          (kTier != Tier::full || !is_inside(solids_now(), earlier)))
        position = earlier;
    }
    const Jitter jitter(draws);
    Traits traits{table[Splat::row_of(particle, jitter)], draws.within(splat.size, Stream::size),
                  draws.within(splat.brightness, Stream::brightness)};
    if constexpr (kTier != Tier::plain) {
      if (step.tints != nullptr) traits.look = tinted(traits.look, linear_light_of(tint));
      if (splat.rows_per_speed != 0)
        traits.look = tinted(traits.look, table[splat.speed_row_of(particle.motion().velocity, jitter)]);
      if (splat.depths != nullptr && splat.is_hidden(position)) traits.brightness = 0;
    }
    return splat(position, particle.alive(), traits, jitter);
  }

  static constexpr const char* kName = "point_pass";
  static constexpr void describe(auto field) {
    field(&PointPass::step, Param{.key = "step"});
    field(&PointPass::splat, Param{.key = "splat"});
    field(&PointPass::stores, Param{.key = "stores"});
  }
};

}  // namespace mote::sim
