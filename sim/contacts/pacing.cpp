#include "sim/contacts/pacing.h"

#include <algorithm>

namespace mote::sim {
namespace {

constexpr double kTurnPerSubStep = 0.5;  // radians of a pair's ringing; a close packing is stable up to here
constexpr double kMostTravel = 0.15;     // diameters in a sub-step, so that a head-on pair cannot pass
constexpr double kAimedOverlap = ContactLaw::kJammed;
constexpr double kForceChains = 5;  // how many columns' weight one contact may bear
constexpr double kLeastRate = 240;
constexpr double kMostRate = 30'000;

// Stiffening a loaded spring gives it energy. A pile that rises only by this share of a diameter for each
// contact and step does not jump.
constexpr double kMostLift = 0.005;
constexpr double kSoftBelow = 0.7;  // of the firmness: needs above this leave a resting pile alone
constexpr double kSecondsToSoften = 1.5;

float rebound_with(float damping_ratio) {
  constexpr int kPhases = 8;
  const ContactLaw law = Pacing{1, 1}.law_for(0.92);  // sub-steps are rounded up, so most are a little short
  float rebound = 0;
  for (int phase = 0; phase < kPhases; ++phase) {
    Touch touch{{1, 0, 0}, {-1, 0, 0}, (static_cast<float>(phase) + 0.5F) / kPhases, 1, 1, damping_ratio,
                0,         0};
    for (int sub_step = 0; sub_step < 100 && touch.overlap > 0; ++sub_step) {
      Vec3 grip;
      touch.velocity = mad(law(touch, grip), law.seconds, touch.velocity);
      touch.overlap -= touch.velocity.x * law.seconds;
    }
    rebound += touch.velocity.x / kPhases;
  }
  return rebound;
}

}  // namespace

Pacing Pacing::next(const Demand& demand, double step_seconds) const {
  // A slow collision is at rest for a moment too, and must not meet a changing spring.
  const double overlap = std::min(demand.overlap, last_overlap);
  // Beyond what any weight explains, spheres are jammed, and stiffer springs would not part them.
  const double for_load =
      std::min(firmness * std::sqrt(overlap / kAimedOverlap),
               std::sqrt(2 * kForceChains * demand.weight / kAimedOverlap) / kTurnPerSubStep);
  const double needed = std::clamp(std::max(demand.speed / kMostTravel, for_load),
                                   std::max(kLeastRate, 1 / step_seconds), kMostRate);
  double firmer = firmness;
  if (needed > firmness) {
    const double loaded = std::clamp(demand.overlap, 1e-9, kAimedOverlap);
    firmer = demand.overlap == 0 ? needed : std::min(needed, firmness * std::sqrt(1 + kMostLift / loaded));
  } else if (needed < kSoftBelow * firmness) {
    firmer = std::max(needed, firmness * std::exp(-step_seconds / kSecondsToSoften));
  }
  return {firmer, std::max(firmer, needed), demand.overlap};
}

int Pacing::sub_steps_in(double seconds) const {
  return std::max(static_cast<int>(std::ceil(rate * seconds - 1e-6)), 1);
}

ContactLaw Pacing::law_for(double sub_step_seconds) const {
  return {.seconds = static_cast<float>(sub_step_seconds),
          .per_second = static_cast<float>(1 / sub_step_seconds),
          .frequency = static_cast<float>(kTurnPerSubStep * firmness),
          .hard_frequency = static_cast<float>(kTurnPerSubStep * rate)};
}

float damping_ratio_for(float restitution) {
  float low = 0;
  float high = 1;
  for (int halving = 0; halving < 16; ++halving) {
    const float middle = (low + high) / 2;
    (rebound_with(middle) > restitution ? low : high) = middle;
  }
  return high;
}

}  // namespace mote::sim
