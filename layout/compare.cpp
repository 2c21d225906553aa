#include "layout/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "layout/storage.h"

namespace mote::layout {
namespace {

bool is_whole_number(Kind kind) { return kind >= Kind::integer && kind <= Kind::pointer; }

class Differ {
 public:
  Differ(const TypeLayout& host, const TypeLayout& device) : host_(host), device_(device) {}

  std::vector<Difference> run() {
    compare_members(nullptr, nullptr);
    check({}, Aspect::size, "size", host_.size, device_.size);
    // Alone it moves no field, but it moves the whole type inside any closure that holds it.
    check_alignment({}, host_.alignment, device_.alignment);
    return std::move(found_);
  }

 private:
  bool check(const std::string& field, Aspect aspect, const char* what, std::size_t on_host,
             std::size_t on_device) {
    if (on_host == on_device) return true;
    found_.push_back(
        {field, fmt::format("{} is {} on the host and {} on the device", what, on_host, on_device), aspect});
    return false;
  }

  // Bytes from Python are copied to wherever the device wants them, so their alignment means nothing.
  void check_alignment(const std::string& field, std::size_t on_host, std::size_t on_device) {
    if (host_.origin.source == Source::python || on_host == 0 || on_device == 0) return;
    check(field, Aspect::alignment, "alignment", on_host, on_device);
  }

  void compare_members(const Field* host_record, const Field* device_record) {
    const std::vector<const Field*> on_device = device_.members(device_record);
    auto unvisited = on_device.begin();
    const auto visit_device_up_to = [&](const Field* limit) {
      for (; unvisited != on_device.end() && (limit == nullptr || *unvisited < limit); ++unvisited) {
        if (host_.find((*unvisited)->name) == nullptr) add_lone(device_, **unvisited, host_, "device");
      }
    };
    for (const Field* field : host_.members(host_record)) {
      if (const Field* twin = device_.find(field->name)) {
        visit_device_up_to(twin);
        compare_field(*field, *twin);
      } else {
        add_lone(host_, *field, device_, "host");
      }
    }
    visit_device_up_to(nullptr);
  }

  void add_lone(const TypeLayout& side, const Field& field, const TypeLayout& other, const char* side_name) {
    const auto shares_its_bytes = [&](const Field* sibling) {
      return sibling->offset == field.offset && other.find(sibling->name) != nullptr;
    };
    const bool is_alias =
        field.in_union && std::ranges::any_of(side.members(side.parent(field)), shares_its_bytes);
    if (is_alias || !side.holds_data(field)) return;
    found_.push_back({field.name, fmt::format("exists only on the {}", side_name), Aspect::presence});
  }

  void compare_field(const Field& field, const Field& twin) {
    const bool same_start = check(field.name, Aspect::offset, "offset", field.offset, twin.offset);
    bool same_width = false;
    if (field.bits != 0 || twin.bits != 0) {
      const auto bits = [](const Field& side) { return side.bits != 0 ? side.bits : side.size * 8; };
      if (same_start) check(field.name, Aspect::offset, "first bit", field.first_bit, twin.first_bit);
      same_width = check(field.name, Aspect::width, "width in bits", bits(field), bits(twin));
    } else {
      same_width = check(field.name, Aspect::width, "width", field.size, twin.size);
    }
    const auto has_twin = [this](const Field* member) { return device_.find(member->name) != nullptr; };
    if (std::ranges::any_of(host_.members(&field), has_twin)) {
      if (same_width)
        check(field.name, Aspect::width, "element size", field.element_size(), twin.element_size());
      compare_members(&field, &twin);
    } else if (same_width) {
      compare_scalars(field, twin);
    }
    check_alignment(field.name, field.alignment, twin.alignment);
  }

  // For fields with no member names in common, which includes all scalars.
  void compare_scalars(const Field& field, const Field& twin) {
    if (field.kind != Kind::record && twin.kind != Kind::record) {
      if (check_kind(field.name, field.kind, twin.kind) && field.bits == 0 && twin.bits == 0) {
        check(field.name, Aspect::width, "element size", field.element_size(), twin.element_size());
      }
      return;
    }
    if (field.kind == Kind::bytes || twin.kind == Kind::bytes) return;
    const std::vector<Cell> on_host = cells(host_, &field);
    const std::vector<Cell> on_device = cells(device_, &twin);
    for (std::size_t index = 0; index < std::min(on_host.size(), on_device.size()); ++index) {
      const Cell& sent = on_host[index];
      const Cell& read = on_device[index];
      if (!check(field.name, Aspect::kind, "the inner offset of a scalar", sent.offset - field.offset,
                 read.offset - twin.offset) ||
          !check(field.name, Aspect::kind, "the width of a scalar in it", sent.size, read.size) ||
          !check_kind(field.name, sent.kind, read.kind)) {
        return;
      }
    }
    check(field.name, Aspect::kind, "the number of scalars in it", on_host.size(), on_device.size());
  }

  bool check_kind(const std::string& field, Kind on_host, Kind on_device) {
    if (reads_alike(on_host, on_device)) return true;
    const char* read_as = on_device == Kind::long_double ? "read as a double" : describe(on_device);
    found_.push_back({field,
                      fmt::format("is {} on the host and {} on the device", describe(on_host), read_as),
                      Aspect::kind});
    return false;
  }

  const TypeLayout& host_;
  const TypeLayout& device_;
  std::vector<Difference> found_;
};

}  // namespace

bool reads_alike(Kind host, Kind device) {
  // nvcc keeps a long double's 16 bytes, but computes with the first 8 as a double.
  if (device == Kind::long_double) return false;
  if (host == device || host == Kind::bytes || device == Kind::bytes) return true;
  if (!is_whole_number(host) || !is_whole_number(device)) return false;
  // A device address often travels as an integer, but no one means an address as a signed number.
  if (device == Kind::signed_integer) return host != Kind::unsigned_integer && host != Kind::pointer;
  return host != Kind::signed_integer || device != Kind::unsigned_integer;
}

bool Comparison::differs_at(const std::string& field) const {
  return std::ranges::find(differences, field, &Difference::field) != differences.end();
}

Verdict Comparison::outcome() const {
  if (!device || std::ranges::any_of(doubts, &Doubt::excuses_differences)) return Verdict::unknown;
  if (!differences.empty()) return Verdict::mismatch;
  return doubts.empty() ? Verdict::match : Verdict::unknown;
}

const char* Comparison::verdict() const {
  return std::array{"match", "unknown", "mismatch"}.at(static_cast<std::size_t>(outcome()));
}

const Difference* Comparison::root_difference() const {
  if (differences.empty()) return nullptr;
  const Difference* root = differences.data();
  for (const Difference& next : std::span(differences).subspan(1)) {
    const bool inside =
        next.field.starts_with(root->field + ".") || next.field.starts_with(root->field + "[");
    if (root->aspect != Aspect::width || !inside) break;
    root = &next;
  }
  return root;
}

Comparison compare(TypeLayout host, std::optional<TypeLayout> device) {
  std::vector<Difference> differences = device ? Differ(host, *device).run() : std::vector<Difference>{};
  return {std::move(host), std::move(device), std::move(differences)};
}

std::vector<Comparison> compare_all(const std::vector<TypeLayout>& host,
                                    const std::vector<TypeLayout>& device) {
  std::vector<Comparison> comparisons;
  comparisons.reserve(host.size());
  for (std::size_t index = 0; index < host.size(); ++index) {
    comparisons.push_back(
        compare(host[index], index < device.size() ? std::optional(device[index]) : std::nullopt));
  }
  return comparisons;
}

const Comparison& worst(std::span<const Comparison> comparisons) {
  return *std::ranges::max_element(comparisons, {}, &Comparison::outcome);
}

}  // namespace mote::layout
