// The baseline for contacts: the way of NVIDIA's `particles` sample. It shares no code with Mote's solver.
#pragma once

#include <memory>

#include "sim/backend.h"

namespace mote::app {

// Equal spheres under gravity, on the floor y = 0 of a square box round the y axis.
struct Pile {
  static constexpr float kDiameter = 1.0F / 32;
  static constexpr float kGravity = -9.81F;

  std::uint32_t spheres;
  float width;
};

class UsualPile {
 public:
  virtual ~UsualPile() = default;

  virtual void step() = 0;
  [[nodiscard]] virtual const float4* positions() const = 0;
};

// `positions` are where the spheres start, in the back end's memory. `seconds` is the length of a step.
std::unique_ptr<UsualPile> make_usual_pile_on_cpu(sim::Backend& backend, const Pile& pile,
                                                  const float4* positions, float seconds);
std::unique_ptr<UsualPile> make_usual_pile_on_cuda(sim::Backend& backend, const Pile& pile,
                                                   const float4* positions, float seconds);

}  // namespace mote::app
