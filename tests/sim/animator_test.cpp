// The library's way in, on memory that the caller owns.
#include <gmock/gmock.h>
#include <mote/sim.h>

#include "tests/support/backends.h"
#include "tests/support/player.h"

namespace mote::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Animating : public OnBackend {
 protected:
  Particles download(const sim::ParticleSpan& span) {
    std::vector<float4> positions(span.slots);
    std::vector<float4> velocities(span.slots);
    backend().download(positions.data(), span.position_age, span.slots * sizeof(float4));
    backend().download(velocities.data(), span.velocity_lifetime, span.slots * sizeof(float4));
    Particles particles(span.slots);
    for (std::size_t slot = 0; slot < span.slots; ++slot)
      particles[slot] = {positions[slot], velocities[slot]};
    return particles;
  }
};
MOTE_ON_BOTH_BACKENDS(Animating);

TEST_P(Animating, GivesEachEmitterWhateverMemoryItIsHanded) {
  sim::World world = busy_world(300);
  world.emitters.push_back(children_of(world.emitters[0], 2, sim::Trigger::death));
  sim::Animator animator(backend(), world);
  const std::size_t bytes = animator.bytes();
  const sim::Buffer memory = backend().allocate(2 * bytes);
  for (const int step : {200, 201, 202, 203, 90}) {
    std::byte* half = static_cast<std::byte*>(memory.get()) + (step == 202 ? bytes : 0);
    const std::vector<sim::ParticleSpan> spans = animator.advance({half, bytes}, step / 60.0);
    ASSERT_EQ(spans.size(), 2);
    for (const sim::ParticleSpan& span : spans)
      EXPECT_TRUE(same_bits(download(span), Player(backend(), world).to_step(step).slots(span.emitter)))
          << step;
  }
}

TEST_P(Animating, RefusesWhatWouldCorruptOrFault) {
  sim::World world = busy_world(300);
  sim::Animator animator(backend(), world);
  const sim::Buffer buffer = backend().allocate(animator.bytes() + 4);
  const std::span memory(static_cast<std::byte*>(buffer.get()), animator.bytes() + 4);
  EXPECT_THAT([&] { animator.advance(memory.first(64), 1); }, ThrowsMessage<BadInput>(HasSubstr("given 64")));
  EXPECT_THAT([&] { animator.advance(memory.subspan(4), 1); },
              ThrowsMessage<BadInput>(HasSubstr("multiple of 16")));
  EXPECT_THAT([&] { animator.advance(memory, NAN); }, ThrowsMessage<BadInput>(HasSubstr("the time")));
  world.emitters[0].spread = 200;
  EXPECT_THAT([&] { sim::Animator(backend(), world); },
              ThrowsMessage<BadInput>(HasSubstr("emitter[0].spread")));
}

}  // namespace
}  // namespace mote::test
