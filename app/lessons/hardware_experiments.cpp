// The lessons about what the hardware does. No layout can replay these.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <numeric>
#include <sstream>

#include "app/lessons/code/misaligned_load.h"
#include "app/lessons/code/vector_loads.h"
#include "app/lessons/experiments.h"
#include "app/lessons/fountain.h"
#include "app/lessons/parcel.h"
#include "layout/compile/process.h"
#include "layout/compile/scratch.h"
#include "layout/text.h"
#include "sim/error.h"

namespace mote::lessons {
namespace {

constexpr std::uint8_t kTexel = 3;  // the one that the lesson follows
constexpr std::string_view kFindingsMark = "findings:";
constexpr std::chrono::seconds kChildTimeLimit{60};
constexpr double kTie = 1.05;  // speeds within this ratio

Outcome on_hardware(const Lab& lab, const char* without_gpu) {
  if (lab.gpu == nullptr) return {Source::needs_gpu, without_gpu};
  return {Source::device, "measured on " + lab.gpu->name()};
}

// The word that the texture unit is documented to return for a byte.
std::uint32_t promised_word(Variant variant, std::uint8_t texel) {
  return variant == Variant::broken ? std::bit_cast<std::uint32_t>(static_cast<float>(texel) / 255) : texel;
}

ByteTrace texel_trace(Variant variant, std::uint8_t fetched) {
  const std::uint32_t word = promised_word(variant, kTexel);
  const bool is_float = variant == Variant::broken;
  ByteTrace trace{.end = sizeof word, .writer = {"unit", sizeof word}, .reader = {"kernel", 1}};
  trace.bytes.resize(sizeof word);
  std::memcpy(trace.bytes.data(), &word, sizeof word);
  trace.writer.blocks = {{0, sizeof word, is_float ? "float" : "integer",
                          is_float ? fmt::format("{}/255", kTexel) : std::to_string(kTexel)}};
  trace.reader.blocks = {
      {0, 1, "out[i]", std::to_string(fetched), 1, is_float ? "`out[i]` keeps the low byte of a float" : ""}};
  return trace;
}

// A fountain whose colour ramp has been through the texture.
sim::World ramp_fountain(const Bytes& fetched) {
  const sim::Curve<sim::Color> fire{
      {0, 0.3F, 0.65F, 1}, {{1, 0.95F, 0.8F}, {1, 0.7F, 0.25F}, {0.95F, 0.3F, 0.2F}, {0.4F, 0.1F, 0.6F}}};
  const auto through = [&fetched](float channel) {
    return static_cast<float>(fetched.at(std::lround(channel * 255))) / 255;
  };
  sim::World world = fountain_of({{.spread = 16, .color = {1, 1, 1}}});
  sim::Curve<sim::Color>& ramp = world.emitters[0].color_over_life = {};
  constexpr int kKeys = 24;
  for (int key = 0; key < kKeys; ++key) {
    const sim::Color color = fire.at(ramp.times.emplace_back(static_cast<float>(key) / (kKeys - 1)));
    ramp.values.push_back({through(color.r), through(color.g), through(color.b)});
  }
  return world;
}

// Each float holds its own index.
std::vector<float> floats_to_add() {
  std::vector<float> buffer(misaligned_load::kFirst + misaligned_load::kCount);
  std::iota(buffer.begin(), buffer.end(), 0.0F);
  return buffer;
}

Numbers fault_a_child(const Lab& lab) {
  const layout::Scratch folder;
  const layout::Exit exit = layout::run_process({lab.program, "lesson", "misaligned-load", kFaultOption},
                                                folder.path(), kChildTimeLimit);
  const std::size_t mark = exit.output.find(kFindingsMark);
  if (mark == std::string::npos) {
    throw DeviceFault(fmt::format("the child process ended with status {} before it had run the kernel: {}",
                                  exit.status, layout::trim(exit.output)));
  }
  std::istringstream line(layout::split_lines(exit.output.substr(mark + kFindingsMark.size())).at(0));
  return {std::istream_iterator<double>(line), {}};
}

// The loads that the kernel's loops ask for.
ByteTrace load_trace(Variant variant, const std::vector<float>& buffer) {
  const std::size_t size = buffer.size() * sizeof(float);
  ByteTrace trace{.end = size, .writer = {"buffer", size}, .reader = {"loads", 0}, .bytes = Bytes(size)};
  std::memcpy(trace.bytes.data(), buffer.data(), size);
  for (std::size_t index = 0; index < buffer.size(); ++index) {
    trace.writer.blocks.push_back(
        {index * sizeof(float), (index + 1) * sizeof(float), "float", number_text(buffer[index])});
  }
  for (std::size_t at = misaligned_load::kFirst * sizeof(float); at < size;
       at = trace.reader.blocks.back().end) {
    const bool aligned = at % alignof(float4) == 0;
    if (at + sizeof(float4) > size || (variant == Variant::fixed && !aligned)) {
      trace.reader.blocks.push_back({at, at + sizeof(float), "float", "", 1});
    } else {
      trace.reader.blocks.push_back(
          {at, at + sizeof(float4), "float4", "", 3,
           aligned ? "" : fmt::format("a `float4` is loaded from byte {}, which is no multiple of 16", at)});
    }
  }
  return trace;
}

// Two particles, and the widest loads that their alignment allows.
template <class Particle>
ByteTrace width_trace(const char* type) {
  constexpr std::size_t kSize = 2 * sizeof(Particle);
  ByteTrace trace{.end = kSize, .writer = {"memory", kSize}, .reader = {"loads", kSize}};
  for (std::size_t index = 0; index < 2; ++index) {
    trace.writer.blocks.push_back({index * sizeof(Particle), (index + 1) * sizeof(Particle),
                                   fmt::format("{} {}", type, index), "", index});
  }
  for (std::size_t at = 0; at < kSize; at += alignof(Particle)) {
    trace.reader.blocks.push_back(
        {at, at + alignof(Particle), fmt::format("{} bytes", alignof(Particle)), "", at / sizeof(Particle)});
  }
  return trace;
}

}  // namespace

Outcome run_texture_read(const Lab& lab, Variant variant) {
  Outcome outcome = on_hardware(
      lab, "a texture unit cannot be replayed, so this is predicted from its documented arithmetic");
  Bytes texels(kByteValues);
  std::iota(texels.begin(), texels.end(), 0);
  Bytes fetched = texels;
  if (lab.gpu != nullptr) {
    fetched = lab.gpu->fetch_texels(variant, texels);
  } else {
    outcome.arrived_title = "predicted";
    for (std::uint8_t& texel : fetched) texel = static_cast<std::uint8_t>(promised_word(variant, texel));
  }
  Numbers& numbers = lab.gpu != nullptr ? outcome.observed : outcome.predicted;
  numbers.push_back(fetched[kTexel]);
  numbers.insert(numbers.end(), fetched.begin(), fetched.end());
  for (const int texel : {0, 1, 2, int{kTexel}, 4, 128, 255})
    outcome.rows.push_back(
        {fmt::format("out[{}]", texel), std::to_string(texel), std::to_string(fetched[texel])});
  const int wrong =
      std::inner_product(texels.begin(), texels.end(), fetched.begin(), 0, std::plus(), std::not_equal_to());
  outcome.finding = fmt::format("{} of the {} byte values {} back wrong", wrong, kByteValues,
                                lab.gpu != nullptr ? "came" : "should come");
  outcome.trace = texel_trace(variant, fetched[kTexel]);
  outcome.world = ramp_fountain(fetched);
  return outcome;
}

void fault_this_process(Gpu& gpu) {
  fmt::print("{} {}\n", kFindingsMark, fmt::join(gpu.add_floats(Variant::broken, floats_to_add()), " "));
  std::fflush(stdout);  // before any clean-up can go wrong
}

Outcome run_misaligned_load(const Lab& lab, Variant variant) {
  Outcome outcome = on_hardware(lab, "only a real device can fault");
  const std::vector<float> buffer = floats_to_add();
  outcome.trace = load_trace(variant, buffer);
  if (lab.gpu == nullptr) return outcome;

  const bool in_child = variant == Variant::broken;
  const Numbers& found = outcome.observed =
      in_child ? fault_a_child(lab) : lab.gpu->add_floats(variant, buffer);
  if (in_child) outcome.detail += ", in a child process";
  const auto error = [&lab](double code) { return lab.gpu->error_name(static_cast<int>(code)); };
  outcome.sent_title = "expected";
  outcome.arrived_title = "got";
  outcome.rows = {{"kernel", error(0), error(found.at(0))},
                  {"cudaMalloc", error(0), error(found.at(1))},
                  {"sum", number_text(std::reduce(buffer.begin() + misaligned_load::kFirst, buffer.end())),
                   found.size() > 2 ? number_text(found[2]) : "lost"}};
  outcome.finding =
      fmt::format("the kernel ended with code {}, and a later `cudaMalloc` with {}", found[0], found[1]);
  return outcome;
}

Outcome run_vector_loads(const Lab& lab, Variant variant) {
  Outcome outcome = on_hardware(lab, "a speed cannot be replayed");
  outcome.trace =
      variant == Variant::broken ? width_trace<vector_loads::Quad>("Quad") : width_trace<float4>("float4");
  if (lab.gpu == nullptr) return outcome;

  outcome.speeds = lab.gpu->time_loads();
  for (const Speed& speed : outcome.speeds) {
    if (speed.variant == variant) outcome.observed.push_back(speed.gigabytes_per_second);
  }
  const auto [slowest, fastest] = std::ranges::minmax(outcome.speeds, {}, &Speed::gigabytes_per_second);
  const double ratio = fastest.gigabytes_per_second / slowest.gigabytes_per_second;
  outcome.finding = ratio < kTie
                        ? fmt::format("a tie: all four are within {:.1f}% of each other", 100 * (ratio - 1))
                        : fmt::format("`{}` moved {:.2f} times as many bytes a second as `{}`", fastest.name,
                                      ratio, slowest.name);
  return outcome;
}

}  // namespace mote::lessons
