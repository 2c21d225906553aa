// Hash each sphere to a cell, sort by hash with Thrust, reorder, and visit 27 cells. Unlike the sample, it
// neither allocates nor waits in a step. Each back end includes it once.
#pragma once

#include <thrust/copy.h>
#include <thrust/fill.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>

#include <bit>
#include <cmath>
#include <vector>

#include "app/bench/usual_pile.h"

namespace mote::app {
namespace {  // NOLINT(misc-anonymous-namespace-in-header)

constexpr std::uint32_t kEmptyCell = ~0U;
constexpr std::uint32_t kCellsUp = 64;

struct PileData {
  Pile pile;
  float seconds;
  std::uint32_t cells_across;  // a power of two
  float4* positions;
  float4* velocities;
  float4* sorted_positions;
  float4* sorted_velocities;
  std::uint32_t* hashes;
  std::uint32_t* order;
  std::uint32_t* cell_starts;
  std::uint32_t* cell_ends;

  [[nodiscard]] MOTE_HD static int cell_of(float metres) {
    return static_cast<int>(floorf(metres / Pile::kDiameter));
  }
  [[nodiscard]] MOTE_HD std::uint32_t hash_of(std::uint32_t x, std::uint32_t y, std::uint32_t z) const {
    return ((z & (cells_across - 1)) * kCellsUp + y % kCellsUp) * cells_across + (x & (cells_across - 1));
  }
};

struct MoveAndHash : PileData {
  MOTE_HD void move(float& position, float& velocity, float low, float high) const {
    const float free = position + velocity * seconds;
    position = fminf(fmaxf(free, low + Pile::kDiameter / 2), high - Pile::kDiameter / 2);
    if (position != free) velocity *= -0.5F;
  }

  MOTE_HD void operator()(std::uint32_t index) const {
    float4 position = positions[index];
    float4 velocity = velocities[index];
    velocity.y += Pile::kGravity * seconds;
    move(position.x, velocity.x, -pile.width / 2, pile.width / 2);
    move(position.y, velocity.y, 0, kCellsUp * Pile::kDiameter);
    move(position.z, velocity.z, -pile.width / 2, pile.width / 2);
    positions[index] = position;
    velocities[index] = velocity;
    hashes[index] = hash_of(cell_of(position.x), cell_of(position.y), cell_of(position.z));
    order[index] = index;
  }
};

struct Reorder : PileData {
  MOTE_HD void operator()(std::uint32_t index) const {
    const std::uint32_t hash = hashes[index];
    if (index == 0 || hashes[index - 1] != hash) cell_starts[hash] = index;
    if (index + 1 == pile.spheres || hashes[index + 1] != hash) cell_ends[hash] = index + 1;
    sorted_positions[index] = positions[order[index]];
    sorted_velocities[index] = velocities[order[index]];
  }
};

// A spring and a damper. There is no static friction.
struct Collide : PileData {
  MOTE_HD void push(float4 position, float4 velocity, std::uint32_t other, float4& result) const {
    constexpr float kSpring = 0.125F;  // of the overlap in each step
    constexpr float kDamping = 0.05F;
    const float4 there = sorted_positions[other];
    const float x = position.x - there.x;
    const float y = position.y - there.y;
    const float z = position.z - there.z;
    const float square = x * x + y * y + z * z;
    if (square >= Pile::kDiameter * Pile::kDiameter || square == 0) return;
    const float spring = kSpring / seconds * (Pile::kDiameter / sqrtf(square) - 1);
    const float4 theirs = sorted_velocities[other];
    result.x += spring * x + kDamping * (theirs.x - velocity.x);
    result.y += spring * y + kDamping * (theirs.y - velocity.y);
    result.z += spring * z + kDamping * (theirs.z - velocity.z);
  }

  MOTE_HD void operator()(std::uint32_t index) const {
    const float4 position = sorted_positions[index];
    const float4 velocity = sorted_velocities[index];
    float4 result = velocity;
    for (int cell = 0; cell < 27; ++cell) {
      const std::uint32_t hash =
          hash_of(cell_of(position.x) + cell % 3 - 1, cell_of(position.y) + cell / 3 % 3 - 1,
                  cell_of(position.z) + cell / 9 - 1);
      const std::uint32_t start = cell_starts[hash];
      if (start == kEmptyCell) continue;
      const std::uint32_t end = cell_ends[hash];
      for (std::uint32_t other = start; other < end; ++other) push(position, velocity, other, result);
    }
    velocities[order[index]] = result;
  }
};

// Keeps the sort's temporary memory from one step to the next.
class SortMemory {
 public:
  using value_type = char;

  explicit SortMemory(sim::Backend& backend) : backend_(backend) {}

  char* allocate(std::ptrdiff_t bytes) {
    if (bytes > size_) buffer_ = backend_.allocate(static_cast<std::size_t>(size_ = bytes));
    return static_cast<char*>(buffer_.get());
  }
  void deallocate(char* /*memory*/, std::size_t /*bytes*/) {}

 private:
  sim::Backend& backend_;
  sim::Buffer buffer_{nullptr, nullptr};
  std::ptrdiff_t size_ = 0;
};

// policy_with(SortMemory&) gives Thrust's execution policy.
template <class MakePolicy>
class ThrustPile final : public UsualPile {
 public:
  ThrustPile(MakePolicy policy_with, sim::Backend& backend, const Pile& pile, const float4* positions,
             float seconds)
      : policy_with_(policy_with), sort_memory_(backend) {
    data_.pile = pile;
    data_.seconds = seconds;
    data_.cells_across = std::bit_ceil(static_cast<std::uint32_t>(std::ceil(pile.width / Pile::kDiameter)));
    const auto allocate = [&]<class T>(T*& array, std::size_t count) {
      array = static_cast<T*>(buffers_.emplace_back(backend.allocate(count * sizeof(T))).get());
    };
    for (float4** array :
         {&data_.positions, &data_.velocities, &data_.sorted_positions, &data_.sorted_velocities})
      allocate(*array, pile.spheres);
    for (std::uint32_t** array : {&data_.hashes, &data_.order}) allocate(*array, pile.spheres);
    for (std::uint32_t** array : {&data_.cell_starts, &data_.cell_ends}) allocate(*array, cells());
    thrust::copy_n(policy(), positions, pile.spheres, data_.positions);
    thrust::fill_n(policy(), data_.velocities, pile.spheres, float4{});
  }

  void step() override {
    for_each(MoveAndHash{data_});
    thrust::sort_by_key(policy(), data_.hashes, data_.hashes + data_.pile.spheres, data_.order);
    thrust::fill_n(policy(), data_.cell_starts, cells(), kEmptyCell);
    for_each(Reorder{data_});
    for_each(Collide{data_});
  }

  [[nodiscard]] const float4* positions() const override { return data_.positions; }

 private:
  auto policy() { return policy_with_(sort_memory_); }
  [[nodiscard]] std::uint32_t cells() const { return data_.cells_across * data_.cells_across * kCellsUp; }

  template <class Functor>
  void for_each(const Functor& functor) {
    thrust::for_each_n(policy(), thrust::counting_iterator<std::uint32_t>(0), data_.pile.spheres, functor);
  }

  MakePolicy policy_with_;
  SortMemory sort_memory_;
  std::vector<sim::Buffer> buffers_;
  PileData data_{};
};

}  // namespace
}  // namespace mote::app
