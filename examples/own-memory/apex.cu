// Mote moves a fountain in this program's memory and stream. A kernel of our own then finds its highest drop.
#include <mote/sim.h>

#include <cmath>
#include <cstdio>

namespace sim = mote::sim;

namespace {

constexpr float kSpeed = 9;  // m/s

sim::World fountain() {
  sim::Emitter jet;
  jet.emission = sim::Rate{1e6};
  jet.lifetime = {1.5F, 2};
  jet.speed = {6, kSpeed};
  jet.spread = 10;
  return {.emitters = {jet}, .forces = {sim::Gravity{}}, .colliders = {}};
}

__global__ void find_highest(sim::ParticleSpan drops, int* millimetres) {
  const unsigned slot = blockIdx.x * blockDim.x + threadIdx.x;
  if (slot < drops.slots && drops.position_age[slot].w < drops.velocity_lifetime[slot].w)
    atomicMax(millimetres, static_cast<int>(drops.position_age[slot].y * 1000));
}

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

float highest_drop(cudaStream_t stream) {
  const auto backend = sim::make_cuda_backend(stream);
  sim::Animator animator(*backend, fountain());

  std::byte* memory = nullptr;
  int* highest = nullptr;
  check(cudaMallocAsync(&memory, animator.bytes(), stream));
  check(cudaMallocAsync(&highest, sizeof *highest, stream));
  check(cudaMemsetAsync(highest, 0, sizeof *highest, stream));

  // One second, from an hour in. Mote's kernels and ours take turns in the stream.
  for (int frame = 0; frame < 60; ++frame) {
    for (const sim::ParticleSpan& drops : animator.advance({memory, animator.bytes()}, 3600 + frame / 60.0))
      find_highest<<<(drops.slots + 255) / 256, 256, 0, stream>>>(drops, highest);
  }
  check(cudaGetLastError());

  int millimetres = 0;
  check(cudaMemcpyAsync(&millimetres, highest, sizeof millimetres, cudaMemcpyDeviceToHost, stream));
  check(cudaFreeAsync(highest, stream));
  check(cudaFreeAsync(memory, stream));
  check(cudaStreamSynchronize(stream));
  return static_cast<float>(millimetres) / 1000;
}

}  // namespace

int main() try {
  cudaStream_t stream = nullptr;
  if (const cudaError_t status = cudaStreamCreate(&stream); status != cudaSuccess) {
    std::fprintf(stderr, "this needs a GPU: %s\n", cudaGetErrorString(status));
    return 77;
  }
  const float found = highest_drop(stream);
  check(cudaStreamDestroy(stream));

  const float expected = kSpeed * kSpeed / (2 * 9.81F);
  std::printf("the highest drop reached %.3f m; the fastest, thrown straight up, would reach %.3f m\n", found,
              expected);
  return std::abs(found - expected) < 0.01F ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
