#include <set>

#include "sim/contacts/neighbour_search.h"
#include "sim/random.h"
#include "tests/support/backends.h"

namespace mote::test {
namespace {

using Pairs = std::multiset<std::pair<std::uint32_t, std::uint32_t>>;
using Points = std::vector<float4>;

class NeighbourSearch : public OnBackend {
 protected:
  template <class T>
  std::vector<T> fetch(const T* source, std::size_t count) {
    std::vector<T> copy(count);
    backend().download(copy.data(), source, count * sizeof(T));
    return copy;
  }

  // The back end sorts, and the host walks a copy of the result.
  Pairs found_by_search(const Points& points, const sim::CellGrid& grid) {
    const auto count = static_cast<std::uint32_t>(points.size());
    sim::Launcher launcher(backend());
    sim::NeighbourSearch search(launcher, count);
    const sim::Array<float4> sent(backend(), count);
    backend().upload(sent.get(), points.data(), count * sizeof(float4));
    search.sort(grid, sent.get(), count);  // must leave the search ready for another
    const sim::Neighbours sorted = search.sort(grid, sent.get(), count);

    const std::vector starts = fetch(sorted.starts, grid.bins + 1);
    const std::vector in_order = fetch(sorted.points, count);
    const std::vector origins = fetch(sorted.origins, count);
    const sim::Neighbours near{grid, starts.data(), in_order.data(), origins.data()};
    Pairs pairs;
    for (std::uint32_t self = 0; self < starts.back(); ++self) {
      near.for_each_near(self, near.runs_around(sim::centre_of(in_order[self])), in_order[self].w,
                         [&](std::uint32_t other) { pairs.emplace(origins[self], origins[other]); });
    }
    return pairs;
  }
};
MOTE_ON_BOTH_BACKENDS(NeighbourSearch);

Pairs found_by_brute_force(const Points& points) {
  Pairs pairs;
  for (std::uint32_t one = 0; one < points.size(); ++one) {
    for (std::uint32_t other = 0; other < one; ++other) {
      const sim::Vec3 apart = sim::centre_of(points[one]) - sim::centre_of(points[other]);
      const float reach = points[one].w + points[other].w;
      if (points[one].w >= 0 && points[other].w >= 0 && dot(apart, apart) < reach * reach)
        pairs.insert({{one, other}, {other, one}});
    }
  }
  return pairs;
}

TEST_P(NeighbourSearch, FindsWhatBruteForceFindsWhereverThePointsAre) {
  std::uint64_t drawn = 0;
  const auto unit = [&drawn] { return sim::Draws{1, drawn++}.unit(sim::Stream::shape); };
  Points points;
  const auto scatter = [&](int count, sim::Vec3 corner, sim::Vec3 size) {
    for (int index = 0; index < count; ++index) {
      const sim::Vec3 place = corner + times(size, {unit(), unit(), unit()});
      points.push_back(sim::point_at(place, index % 10 == 0 ? -1 : 0.1F + 0.4F * unit()));
    }
  };
  scatter(600, {-4, -4, -4}, {8, 8, 8});
  scatter(100, {1, 1, 1}, {0.5F, 0.5F, 0.5F});  // more neighbours than are listed at once
  scatter(300, {-100, 20, 0}, {200, 1, 1});
  scatter(200, {9e4F, -7e4F, 3e3F}, {4, 4, 4});
  const Pairs expected = found_by_brute_force(points);
  ASSERT_GT(expected.size(), 5000U);

  // Boxes that hold none, some and all of them.
  for (const sim::Vec3 high : {sim::Vec3{}, {4, 4, 4}, {2, 9, 3}, {1e5F, 1e5F, 1e5F}}) {
    const auto count = static_cast<std::uint32_t>(points.size());
    EXPECT_TRUE(found_by_search(points, sim::NeighbourSearch::grid_for(1, count, high * -1, high)) ==
                expected)
        << high.x;
  }
}

}  // namespace
}  // namespace mote::test
