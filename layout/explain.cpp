#include "layout/explain.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "layout/byte_map.h"

namespace mote::layout {
namespace {

constexpr std::size_t kMaxSourcesNamed = 4;
constexpr std::size_t kMaxMisreadsShown = 12;

std::string bytes(std::size_t count) { return fmt::format("{} byte{}", count, count == 1 ? "" : "s"); }

// The bytes from `begin` to `end`, by the host's owners.
std::vector<Trace> trace(const std::vector<Span>& host, std::size_t begin, std::size_t end) {
  std::vector<Trace> traces;
  for (auto span = std::ranges::upper_bound(host, begin, {}, &Span::end);
       span != host.end() && span->begin < end; ++span) {
    if (span->begin > begin) traces.push_back({begin, span->begin, ""});
    traces.push_back({std::max(begin, span->begin), std::min(end, span->end), span->field->name});
    begin = traces.back().end;
  }
  if (begin < end) traces.push_back({begin, end, ""});
  return traces;
}

std::string describe_source(const Trace& source, const TypeLayout& host) {
  const Field* field = host.find(source.host_field);
  if (field == nullptr)
    return source.end > host.size ? "bytes past the end of what the host sent" : "padding";
  if (source.begin == field->offset && source.end == field->end())
    return fmt::format("the host's `{}`", field->name);
  const std::size_t first = source.begin - field->offset;
  if (source.end - source.begin == 1) return fmt::format("byte {} of the host's `{}`", first, field->name);
  return fmt::format("bytes {}-{} of the host's `{}`", first, source.end - field->offset - 1, field->name);
}

std::string bit_range(const Field& field) {
  const std::size_t first = field.offset * 8 + field.first_bit;
  return field.bits == 1 ? fmt::format("bit {}", first)
                         : fmt::format("bits {}-{}", first, first + field.bits - 1);
}

std::string drift(std::size_t host_stride, std::size_t device_stride) {
  return device_stride > host_stride ? bytes(device_stride - host_stride) + " late"
                                     : bytes(host_stride - device_stride) + " early";
}

// Empty if the field is read as it was written.
std::string describe_read(const Field& field, const Comparison& comparison,
                          const std::vector<Trace>& traces) {
  const Field* twin = comparison.host.find(field.name);
  const bool in_place = twin != nullptr && twin->offset == field.offset;
  if (twin != nullptr && field.bits != 0 && twin->bits != 0) {
    if (in_place && twin->first_bit == field.first_bit && twin->bits == field.bits) return "";
    return fmt::format("`{}` reads {}, and the host wrote {}", field.name, bit_range(field),
                       bit_range(*twin));
  }
  if (in_place && twin->size == field.size) {
    if (field.kind == Kind::long_double) {
      return fmt::format("`{}` reads the first 8 bytes of the host's long double as a double", field.name);
    }
    if (field.kind == Kind::record || twin->kind == Kind::record || reads_alike(twin->kind, field.kind))
      return "";
    return fmt::format("`{}` takes the host's bits, which are {}, for {}", field.name, describe(twin->kind),
                       describe(field.kind));
  }
  if (in_place && field.elements() > 1 && twin->elements() == field.elements()) {
    return fmt::format("`{}[1]` is read {}, and each later element more so", field.name,
                       drift(twin->element_size(), field.element_size()));
  }
  std::vector<std::string> sources;
  for (const Trace& source : traces) {
    const bool is_one_too_many = sources.size() == kMaxSourcesNamed;
    sources.push_back(is_one_too_many ? "more" : describe_source(source, comparison.host));
    if (is_one_too_many) break;
  }
  return fmt::format("`{}` reads {}", field.name, fmt::join(sources, ", then "));
}

bool is_affected(const Field& field, const Comparison& comparison) {
  if (comparison.differs_at(field.name)) return true;
  // A member that the host spells another way goes wrong with the record that holds it.
  const Field* parent = comparison.device->parent(field);
  return comparison.host.find(field.name) == nullptr && parent != nullptr && is_affected(*parent, comparison);
}

std::string offset_cause(const Comparison& comparison, const Field& field, const Field& twin) {
  const TypeLayout& host = comparison.host;
  const TypeLayout& device = *comparison.device;
  const bool was_passed_over =
      std::ranges::any_of(device.members(device.parent(twin)), [&](const Field* other) {
        const Field* on_host = host.find(other->name);
        return on_host != nullptr && other->offset < twin.offset && on_host->offset > field.offset;
      });
  if (was_passed_over) return "The two sides have the members in different orders.";
  if (field.bits != 0) return "The two compilers pack these bit-fields differently.";
  if (host.origin.source != Source::python) {
    const bool device_pads = twin.offset > field.offset;
    return fmt::format(
        "Everything before `{}` agrees, so the two sides align it ({}) differently: the {} starts it "
        "at {}, and the {} pads up to {}.",
        field.name, field.type, device_pads ? "host" : "device", std::min(field.offset, twin.offset),
        device_pads ? "device" : "host", std::max(field.offset, twin.offset));
  }
  if (twin.offset < field.offset) {
    return fmt::format("Python leaves {} more before `{}` than the device does.",
                       bytes(field.offset - twin.offset), field.name);
  }
  return fmt::format(
      "The device aligns `{}` ({}) by putting {} of padding before it. Python does not know of that "
      "alignment, and packs it at {}.",
      field.name, twin.type, bytes(twin.offset - field.offset), field.offset);
}

std::string width_cause(const Comparison& comparison, const Field& field, const Field& twin) {
  if (comparison.host.origin.source == Source::python) {
    const bool is_double_for_float = field.kind == Kind::floating && twin.kind == Kind::floating &&
                                     field.size == sizeof(double) && twin.size == sizeof(float);
    return fmt::format("Python sends {} for `{}`, where the device's {} has {}.{}", bytes(field.size),
                       field.name, twin.type, twin.size,
                       is_double_for_float ? " A Python float is a double." : "");
  }
  if (field.kind == Kind::pointer && twin.kind == Kind::pointer && field.elements() == twin.elements()) {
    return fmt::format("The host's pointers have {}, and the device's have {}.", bytes(field.element_size()),
                       twin.element_size());
  }
  if (field.bits != 0 || twin.bits != 0 || field.extents != twin.extents) {
    return fmt::format("The two compilers see different declarations of `{}`.", field.name);
  }
  return fmt::format(
      "The type of `{}` ({}) is not the same thing to the two compilers: it has {} on the host and {} on the "
      "device.",
      field.name, field.type, bytes(field.element_size()), twin.element_size());
}

std::string size_cause(const TypeLayout& host, const TypeLayout& device) {
  if (device.is_kernel) {
    return fmt::format(
        "Every parameter is in its place, but the host sends {} for a block of {}. A parameter block "
        "has no tail padding, and a launch with a longer buffer is refused.",
        bytes(host.size), device.size);
  }
  if (host.origin.source == Source::python || host.alignment == device.alignment) {
    return fmt::format(
        "Every field agrees, but not the padding after the last. The device's size is {}, and that is "
        "its stride in an array.",
        device.size);
  }
  return fmt::format(
      "Every field agrees, but the type is aligned to {} on the host and {} on the device. Each side "
      "rounds the size up to its alignment, and the size is the stride in an array.",
      host.alignment, device.alignment);
}

}  // namespace

std::string headline(const Comparison& comparison) {
  if (!comparison.device) return "there is no device layout to compare with";
  if (comparison.outcome() == Verdict::unknown) return comparison.doubts.front().text;
  if (const Difference* root = comparison.root_difference()) {
    return root->field.empty() ? root->text
                               : fmt::format("`{}` {}{}", root->field,
                                             root->text.starts_with("is ") || root->aspect == Aspect::presence
                                                 ? ""
                                                 : "goes wrong first: ",
                                             root->text);
  }
  if (comparison.device->is_kernel)
    return fmt::format("the parameters fill {} alike", bytes(comparison.host.size));
  return fmt::format("{}, aligned to {}, and every field agrees", bytes(comparison.host.size),
                     comparison.device->alignment);
}

std::vector<Misread> misreads(const Comparison& comparison) {
  std::vector<Misread> found;
  if (comparison.differences.empty()) return found;
  const TypeLayout& device = *comparison.device;
  const std::vector<Span> sent = spans(comparison.host);
  for (const Field& field : device.fields) {
    const bool shown_by_members = field.kind == Kind::record && field.elements() == 1;
    if (shown_by_members || !device.holds_data(field) || !is_affected(field, comparison)) continue;
    std::vector<Trace> traces = trace(sent, field.offset, field.end());
    const std::string text = describe_read(field, comparison, traces);
    if (!text.empty()) found.push_back({field.name, text, std::move(traces)});
  }
  if (comparison.host.size != device.size && !device.is_kernel) {
    found.push_back({"", fmt::format("in an array, element 1 is read {}, and each later element more so",
                                     drift(comparison.host.size, device.size))});
  }
  return found;
}

std::vector<std::string> first_misreads(const Comparison& comparison) {
  std::vector<std::string> texts;
  for (const Misread& misread : misreads(comparison)) texts.push_back(misread.text);
  if (const std::size_t count = texts.size(); count > kMaxMisreadsShown) {
    texts.resize(kMaxMisreadsShown - 1);
    texts.push_back(fmt::format("and {} more", count - texts.size()));
  }
  return texts;
}

std::vector<std::string> remarks(const Comparison& comparison) {
  std::vector<std::string> texts;
  for (const Doubt& doubt : comparison.doubts) {
    if (doubt.text != headline(comparison)) texts.push_back(doubt.text);
  }
  texts.insert(texts.end(), comparison.notes.begin(), comparison.notes.end());
  return texts;
}

std::string cause(const Comparison& comparison) {
  const Difference* root = comparison.root_difference();
  if (root == nullptr) return "";
  const bool from_python = comparison.host.origin.source == Source::python;
  const Field* field = comparison.host.find(root->field);
  const Field* twin = comparison.device->find(root->field);
  switch (root->aspect) {
    case Aspect::presence:
      if (from_python) {
        return field == nullptr ? fmt::format("Python sends nothing that fits `{}`.", root->field)
                                : "Python sends more values than the device has places for.";
      }
      return fmt::format(
          "Only the {} compiler sees `{}`. A member under a condition such as `#ifdef __CUDA_ARCH__` "
          "does that, and no compiler warns of it.",
          field == nullptr ? "device's" : "host's", root->field);
    case Aspect::offset:
      return offset_cause(comparison, *field, *twin);
    case Aspect::width:
      return width_cause(comparison, *field, *twin);
    case Aspect::kind:
      if (twin->kind == Kind::long_double)
        return "A GPU has no long double. nvcc keeps its room, but computes with a double.";
      return fmt::format(
          "`{}` is in its place, but the two sides give its bits different meanings, and a copy converts "
          "nothing.",
          root->field);
    case Aspect::size:
      return size_cause(comparison.host, *comparison.device);
    case Aspect::alignment:
      return "Only the alignment differs. A copy of this type alone arrives whole, but inside any other "
             "struct, such as "
             "the closure that Thrust wraps a functor in, the two sides start it at different offsets.";
  }
  return "";
}

std::vector<std::string> not_ruled_out(const Comparison& comparison) {
  std::vector<std::string> risks{
      "a pointer to host memory, or to a type that itself differs: pointers are not followed"};
  const std::vector<Field>& fields = comparison.host.fields;
  const auto pointer =
      std::ranges::find_if(fields, [](const Field& field) { return !field.points_to.empty(); });
  if (pointer != fields.end()) risks.back() += fmt::format(", so check `{}` too", pointer->points_to);
  if (comparison.host.origin.source == Source::python) {
    risks.emplace_back("values of the same type in the wrong order, or wrong insides in a run of raw bytes");
  }
  risks.emplace_back("a build with other flags, another compiler or another GPU architecture");
  risks.emplace_back("faults that are not of layout: a misaligned cast, a wrong index or copy size, a race");
  return risks;
}

}  // namespace mote::layout
