#include "tests/stress/random_scenes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "app/assets/for_each_file.h"
#include "app/files/png.h"
#include "app/scene/scene_source.h"
#include "sim/births.h"

namespace mote::test {
namespace {

using sim::Param;

constexpr double kMostSlots = 70;  // of an emitter: more than two warps
constexpr double kMostSpheres = 12;
constexpr std::size_t kMostItems = 4;
constexpr std::int64_t kFinestMesh = 24;

// Draws a value for one setting.
class Dice {
 public:
  Dice(std::mt19937_64& random, double wildness, const app::Scene& with_files)
      : random_(random), wildness_(wildness), with_files_(with_files) {}

  std::size_t below(std::size_t count) { return random_() % count; }
  double between(double low, double high) { return low + (high - low) * std::ldexp(random_() >> 11U, -53); }

  template <class Number>
    requires std::is_arithmetic_v<Number>
  void roll(Number& value, const Param& param) {
    const auto [low, high] = param.valid;
    const sim::Limits usual = param.slider.low < param.slider.high ? param.slider : param.valid;
    double number = between(usual.low, usual.high);
    if (between(0, 1) < wildness_) {
      const double tiny = std::numeric_limits<float>::denorm_min();
      const double any_size = std::exp(between(-30, 0)) * (below(2) == 0 ? low : high);
      number = std::array{low, high, -0.0, tiny, any_size, any_size}.at(below(6));
    }
    value = static_cast<Number>(std::clamp(number, low, high));
  }

  void roll(bool& flag, const Param& /*param*/) { flag = below(2) == 0; }

  template <class Enum>
    requires std::is_enum_v<Enum>
  void roll(Enum& value, const Param& /*param*/) {
    value = static_cast<Enum>(below(names_of(value).size()));
  }

  // There are few, so that a name often is an emitter's.
  void roll(std::string& name, const Param& /*param*/) {
    name = std::array{"emitter", "emitter-2", "火花 ✨", "a \"b\" \\ 'c'\t#"}.at(below(4));
  }

  void roll(sim::Vec3& vector, const Param& param) {
    for (float* part : {&vector.x, &vector.y, &vector.z}) roll(*part, param);
  }

  void roll(sim::Color& color, const Param& param) {
    for (float* part : {&color.r, &color.g, &color.b}) roll(*part, param);
  }

  void roll(sim::Range& range, const Param& param) {
    for (float* end : {&range.low, &range.high}) roll(*end, param);
    if (range.low > range.high) std::swap(range.low, range.high);
    if (below(3) == 0) range.low = range.high;
  }

  template <class Value>
  void roll(sim::Values<Value>& list, const Param& param) {
    list.items.resize(below(3));
    for (Value& item : list.items) roll(item, param);
  }

  template <class Value>
  void roll(sim::Curve<Value>& curve, const Param& param, const Param& times = {.valid = {0, 1}}) {
    curve.times.resize(1 + below(4));
    curve.values.resize(curve.times.size());
    for (float& time : curve.times) roll(time, times);
    for (Value& value : curve.values) roll(value, param);
    std::ranges::sort(curve.times);
  }

  template <class Value>
  void roll(sim::Animated<Value>& setting, const Param& param) {
    setting = sim::Animated<Value>();
    if (below(3) != 0) return roll(setting.value, param);
    roll<Value>(setting, param, {.valid = {-sim::kMaxSeconds, sim::kMaxSeconds}, .slider = {-0.5, 1}});
    roll(setting.interpolation, {});
    roll(setting.loop, {});
  }

  template <class Content>
  void roll(sim::File<Content>& file, const Param& param) {
    file = {};
    if (param.optional && below(2) == 0) return;
    app::for_each_file(with_files_, [&]<class Other>(const sim::File<Other>& loaded) {
      if constexpr (std::is_same_v<Other, Content>) file = loaded;
    });
  }

  // A new table has its defaults, but for names and files.
  template <sim::Described T>
  void renew(T& object) {
    sim::for_each_param(object, [&]<class Member>(Member& member, const Param& param) {
      if constexpr (std::is_same_v<Member, std::string>) roll(member, param);
      if constexpr (app::Instance<Member, sim::File>) {
        if (!param.optional) roll(member, param);
      }
    });
  }

  template <class... Ts>
  void renew(std::variant<Ts...>& variant) {
    std::vector<std::variant<Ts...>> choices;
    sim::for_each_alternative(variant, [&](const auto& type) { choices.emplace_back(type); });
    variant = choices.at(below(choices.size()));
    const auto roll_some = [this](auto& member, const Param& param) {
      if (below(3) == 0) this->roll(member, param);
    };
    std::visit(
        [&](auto& held) {
          this->renew(held);
          sim::for_each_param(held, roll_some);
        },
        variant);
  }

 private:
  std::mt19937_64& random_;
  double wildness_;
  const app::Scene& with_files_;
};

// Walks a scene, counts off tickets for each thing that could change, and changes the one that has `winner`.
struct Raffle {
  static constexpr std::size_t kTicketsOfATable = 4;

  Dice& dice;
  std::size_t winner;
  std::size_t tickets = 0;

  bool wins(std::size_t count) {
    tickets += count;
    return winner < tickets && winner >= tickets - count;
  }

  template <class T>
  void walk(T& value, const Param& param = {}) {
    if constexpr (sim::Described<T>) {
      sim::for_each_param(value, [this](auto& member, const Param& inner) { this->walk(member, inner); });
    } else if (wins(1)) {
      dice.roll(value, param);
    }
  }

  template <class... Ts>
  void walk(std::variant<Ts...>& variant, const Param& /*param*/ = {}) {
    if (wins(kTicketsOfATable)) return dice.renew(variant);
    std::visit([this](auto& held) { this->walk(held); }, variant);
  }

  template <class T>
  void walk(std::optional<T>& table, const Param& /*param*/) {
    if (wins(kTicketsOfATable)) table = table ? std::nullopt : std::optional(T{});
    if (table) walk(*table);
  }

  template <class T>
  void walk(std::vector<T>& list, const Param& /*param*/) {
    if (wins(2 * kTicketsOfATable)) {
      const std::size_t place = dice.below(kMostItems);
      if (place >= list.size()) return dice.renew(list.emplace_back());
      list.erase(list.begin() + static_cast<std::ptrdiff_t>(place));
    }
    for (T& item : list) walk(item);
  }
};

void divide(sim::Animated<double>& rate, double divisor) {
  rate.value /= divisor;
  for (double& value : rate.values) value /= divisor;
}

void divide(std::int64_t& amount, double divisor) {
  amount = static_cast<std::int64_t>(std::ceil(static_cast<double>(amount) / divisor));
}

// So that the defaults of a new emitter or collider do not rule it out.
void make_small(sim::World& world) {
  for (sim::Emitter& emitter : world.emitters) {
    const double excess = sim::slots_needed(world, emitter) / (emitter.contacts ? kMostSpheres : kMostSlots);
    if (excess > 2) std::visit([&](auto& emission) { divide(emission.amount, excess); }, emitter.emission);
  }
  for (sim::Collider& collider : world.colliders) {
    if (auto* mesh = std::get_if<sim::MeshCollider>(&collider); mesh && mesh->resolution > kFinestMesh)
      mesh->resolution = kFinestMesh - mesh->resolution % 16;
  }
}

}  // namespace

double work_to_reach(const sim::World& world, double seconds) {
  constexpr double kSubStepsASecond = 3000;
  double work = 0;
  for (const sim::Emitter& emitter : world.emitters) {
    const sim::Lineage lineage = sim::lineage_of(world, emitter);
    const double since_start = seconds - lineage.front()->start;
    const double flight = std::clamp(since_start, 0.0, sim::longest_life(lineage));
    const auto rate = static_cast<double>(world.steps_per_second);
    const double steps =
        emitter.contacts ? std::max(since_start, seconds) * std::max(rate, kSubStepsASecond) : flight * rate;
    work += (sim::slots_needed(world, emitter) + 8) * (steps + RandomScenes::kSteps);
  }
  return work;
}

// NOLINTNEXTLINE(bugprone-random-generator-seed): scene() seeds it
RandomScenes::RandomScenes(const Workspace& folder, double most_work) : most_work_(most_work) {
  folder.write("форма.obj",
               "v -1 0 -1 1 0 0\nv 1 0 -1\nv 0 0 1\nv 0 2 0 0 0 1\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n");
  app::OutputFile picture(folder.path("picture.png"), app::OutputFile::Existing::replace);
  app::write_png(picture, render::Image{{2, 1}, {255, 128, 0, 0, 128, 255}});
  picture.commit();
  with_files_ = app::SceneSource({.name = folder.path("files.toml"), .settings = {}}, R"(
emitter = [{ texture = "picture.png", shape = { type = "mesh", file = "форма.obj" } }]
force = [{ type = "vector_field", file = "built-in:roll.fga" }])")
                    .load();
}

app::Scene RandomScenes::scene(std::uint64_t seed, double wildness) {
  constexpr int kEdits = 250;
  random_.seed(seed);
  wildness_ = wildness;
  app::Scene scene;
  for (int count = 0; count < kEdits || scene.world.emitters.empty(); ++count) edit(scene);
  return scene;
}

void RandomScenes::edit(app::Scene& scene) {
  Dice dice(random_, wildness_, with_files_);
  app::Scene edited = scene;
  Raffle count{dice, std::numeric_limits<std::size_t>::max()};
  count.walk(edited);
  Raffle{dice, dice.below(count.tickets)}.walk(edited);
  make_small(edited.world);

  sim::Validator validator;
  validator.check(edited);
  validator.check_together(edited.world, {.bytes = 1e8});
  const double seconds = std::max(1.0, kSteps / static_cast<double>(edited.world.steps_per_second));
  if (validator.problems().empty() && work_to_reach(edited.world, seconds) <= most_work_)
    scene = std::move(edited);
}

}  // namespace mote::test
