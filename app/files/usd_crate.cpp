#include "app/files/usd_crate.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace mote::app {
namespace {

using Type = UsdCrate::Type;
using Value = UsdCrate::Value;
using Integers = std::vector<std::int32_t>;

constexpr std::uint64_t kIsArray = std::uint64_t{1} << 63U;
constexpr std::uint64_t kIsInline = std::uint64_t{1} << 62U;

// What a spec describes.
constexpr std::int32_t kAttributeSpec = 1;
constexpr std::int32_t kPrimSpec = 6;
constexpr std::int32_t kLayerSpec = 7;

// What follows a path in the table.
constexpr std::int32_t kThenChild = -1;
constexpr std::int32_t kThenSibling = 0;
constexpr std::int32_t kThenNothing = -2;

Value value_of(Type type, std::uint64_t payload, std::uint64_t flags = 0) {
  return Value{flags | std::uint64_t{static_cast<std::uint8_t>(type)} << 48U | payload};
}

std::string raw(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string word(std::uint64_t value) { return raw(bytes_of(value)); }

std::string counted(const auto& list) { return word(list.size()) + raw(std::as_bytes(std::span(list))); }

// Tables must be LZ4. Ours are tiny, so each is one run of literal bytes, which is valid LZ4.
std::string compressed(const std::string& bytes) {
  constexpr std::size_t kShortRun = 15;
  std::string block{'\0', static_cast<char>(std::min(bytes.size(), kShortRun) << 4U)};  // one block; its run
  if (bytes.size() >= kShortRun) {
    block.append((bytes.size() - kShortRun) / 255, '\xff');
    block += static_cast<char>((bytes.size() - kShortRun) % 255);
  }
  return counted(block + bytes);
}

// The commonest difference, a 2-bit width for each, and the differences. Here all are 32 bits wide.
std::string compressed(Integers integers) {
  std::adjacent_difference(integers.begin(), integers.end(), integers.begin());
  return compressed(std::string(sizeof(std::int32_t), '\0') + std::string((integers.size() + 3) / 4, '\xff') +
                    raw(std::as_bytes(std::span(integers))));
}

Integers counting(std::size_t count) {
  Integers integers(count);
  std::iota(integers.begin(), integers.end(), 0);
  return integers;
}

}  // namespace

std::uint64_t UsdCrate::reserve(std::uint64_t bytes) {
  return std::exchange(end_, end_ + (bytes + 7) / 8 * 8);
}

std::uint64_t UsdCrate::append(std::string_view bytes) {
  const std::uint64_t place = reserve(bytes.size());
  file_.write_at(place, std::as_bytes(std::span(bytes)));
  return place;
}

std::uint32_t UsdCrate::token_index(const std::string& text) {
  const auto index = static_cast<std::uint32_t>(std::ranges::find(tokens_, text) - tokens_.begin());
  if (index == tokens_.size()) tokens_.push_back(text);
  return index;
}

Value UsdCrate::array_at(Type type, std::uint64_t place) { return value_of(type, place, kIsArray); }

Value UsdCrate::define() { return value_of(Type::specifier, 0, kIsInline); }

Value UsdCrate::token(const std::string& text) { return value_of(Type::token, token_index(text), kIsInline); }

Value UsdCrate::number(double value) { return value_of(Type::float64, append(raw(bytes_of(value)))); }

Value UsdCrate::array(Type type, std::uint64_t count, std::span<const std::byte> elements) {
  return array_at(type, append(word(count) + raw(elements)));
}

Value UsdCrate::strings(const std::vector<std::string>& texts) {
  std::vector<std::uint32_t> indices;
  for (const std::string& text : texts) {
    indices.push_back(static_cast<std::uint32_t>(strings_.size()));
    strings_.push_back(token_index(text));
  }
  return array_at(Type::string, append(counted(indices)));
}

Value UsdCrate::token_list(const std::vector<std::string>& texts) {
  std::vector<std::uint32_t> indices(texts.size());
  std::ranges::transform(texts, indices.begin(),
                         [this](const std::string& text) { return token_index(text); });
  return value_of(Type::token_list, append(counted(indices)));
}

Value UsdCrate::times(std::span<const double> time_codes) {
  return value_of(Type::float64_list, append(counted(time_codes)));
}

Value UsdCrate::time_samples(Value times, std::span<const Value> values) {
  const std::string next = word(sizeof(std::uint64_t));  // each half follows the distance to it
  return value_of(Type::time_samples, append(next + raw(bytes_of(times)) + next + counted(values)));
}

std::string UsdCrate::tokens_section() const {
  std::string texts;
  for (const std::string& text : tokens_) texts.append(text).push_back('\0');
  return word(tokens_.size()) + word(texts.size()) + compressed(texts);
}

// The tree, depth first: the root, the prim, and its attributes.
std::string UsdCrate::paths_section(const std::string& prim_name, const std::vector<Attribute>& attributes) {
  Integers names{0, static_cast<std::int32_t>(token_index(prim_name))};
  Integers next{kThenChild, kThenChild};
  for (const Attribute& attribute : attributes) {
    names.push_back(-static_cast<std::int32_t>(token_index(attribute.name)));
    next.push_back(&attribute == &attributes.back() ? kThenNothing : kThenSibling);
  }
  return word(names.size()) + word(names.size()) + compressed(counting(names.size())) + compressed(names) +
         compressed(next);
}

void UsdCrate::finish(Fields layer, const std::string& prim_name, Fields prim,
                      const std::vector<Attribute>& attributes) {
  std::vector<std::string> attribute_names(attributes.size());
  std::ranges::transform(attributes, attribute_names.begin(), &Attribute::name);
  layer.emplace_back("primChildren", token_list({prim_name}));
  prim.emplace_back("properties", token_list(attribute_names));

  // A spec is a path, a kind, and a run of `sets`, which lists its fields and ends in -1.
  Integers keys;
  std::vector<Value> values;
  Integers sets;
  Integers set_of_spec;
  Integers kinds;
  const auto add_spec = [&](std::int32_t kind, const Fields& fields) {
    kinds.push_back(kind);
    set_of_spec.push_back(static_cast<std::int32_t>(sets.size()));
    for (const auto& [key, value] : fields) {
      sets.push_back(static_cast<std::int32_t>(keys.size()));
      keys.push_back(static_cast<std::int32_t>(token_index(key)));
      values.push_back(value);
    }
    sets.push_back(-1);
  };
  add_spec(kLayerSpec, layer);
  add_spec(kPrimSpec, prim);
  for (const Attribute& attribute : attributes) add_spec(kAttributeSpec, attribute.fields);
  const std::string paths = paths_section(prim_name, attributes);  // it adds the last tokens

  const std::vector<std::pair<std::string, std::string>> sections{
      {"TOKENS", tokens_section()},
      {"STRINGS", counted(strings_)},
      {"FIELDS", word(keys.size()) + compressed(keys) + compressed(raw(std::as_bytes(std::span(values))))},
      {"FIELDSETS", word(sets.size()) + compressed(sets)},
      {"PATHS", paths},
      {"SPECS", word(kinds.size()) + compressed(counting(kinds.size())) + compressed(set_of_spec) +
                    compressed(kinds)}};
  constexpr std::size_t kNameBytes = 16;
  std::string contents = word(sections.size());
  for (const auto& [name, bytes] : sections) {
    contents.append(name).append(kNameBytes - name.size(), '\0');
    contents += word(append(bytes)) + word(bytes.size());
  }
  constexpr std::uint64_t kVersion = 8U << 8U;  // a byte each for 0, 8 and 0
  std::string header = "PXR-USDC" + word(kVersion) + word(append(contents));
  header.resize(kHeaderBytes);
  file_.write_at(0, std::as_bytes(std::span(header)));
}

}  // namespace mote::app
