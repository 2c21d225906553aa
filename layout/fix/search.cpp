#include "layout/fix/search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "layout/conditionals.h"
#include "layout/error.h"
#include "layout/fix/draft.h"
#include "layout/fix/edits.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

constexpr int kMaxCompiles = 10;
constexpr std::size_t kMaxAlignment = 4096;

// The least alignment that carries the smaller of two offsets or sizes up to the larger, or 0.
std::size_t alignment_between(std::size_t a, std::size_t b) {
  for (std::size_t alignment = 2; a != b && alignment <= kMaxAlignment; alignment *= 2) {
    if (round_up(std::min(a, b), alignment) == std::max(a, b)) return alignment;
  }
  return 0;
}

// A type that is the same to every compiler, as near as can be to the device's. Empty if there is none.
std::string portable_type(const Field& on_device) {
  const std::size_t size = on_device.element_size();
  if (on_device.kind == Kind::long_double) return "double";
  if (on_device.kind == Kind::floating && size >= sizeof(float))
    return size == sizeof(float) ? "float" : "double";
  if (on_device.kind != Kind::signed_integer && on_device.kind != Kind::unsigned_integer) return "";
  const std::map<std::size_t, std::string> names{{1, "char"}, {2, "short"}, {4, "int"}, {8, "long long"}};
  const char* sign = on_device.kind == Kind::unsigned_integer ? "unsigned " : (size == 1 ? "signed " : "");
  return names.contains(size) ? sign + names.at(size) : "";
}

Flags missing_from(const Flags& flags, const Flags& other) {
  Flags missing;
  std::ranges::copy_if(flags, std::back_inserter(missing), [&](const std::string& flag) {
    return !as_path_flag(flag) && !is_standard_flag(flag) && std::ranges::count(other, flag) == 0;
  });
  return missing;
}

// The changes that might cure a comparison's first fault, likeliest first.
class Proposals {
 public:
  Proposals(const Draft& base, const Comparison& comparison) : base_(base), comparison_(comparison) {
    const Difference& root = *comparison.root_difference();
    const Field* field = comparison.host.find(root.field);
    const Field* twin = comparison.device->find(root.field);
    const bool is_about_definitions =
        root.aspect == Aspect::presence || root.aspect == Aspect::width || root.aspect == Aspect::kind;
    if (twin != nullptr && twin->kind == Kind::long_double) propose_type(*twin);
    if (is_about_definitions) propose_flags();
    if (root.field.empty()) {
      const TypeLayout& host = comparison.host;
      const TypeLayout& device = *comparison.device;
      propose_struct_alignment(host.name, host.defined, device.defined,
                               std::max(host.alignment, device.alignment));
    } else if (field == nullptr || twin == nullptr) {
      propose_unconditional(field == nullptr ? *twin : *field);
    } else {
      propose_for_twins(root.aspect, *field, *twin);
    }
    if (!is_about_definitions) propose_flags();
    propose_64_bit_host();
    propose_cuda_branches(twin != nullptr ? twin->declared : comparison.device->defined);
  }

  std::vector<Draft> drafts;

 private:
  void propose_edit(const std::string& step, const Place& place,
                    const std::function<bool(std::vector<std::string>&, std::size_t)>& edit) {
    Draft draft = base_;
    std::vector<std::string>* lines = draft.lines(place);
    if (lines == nullptr || !edit(*lines, place.line - 1)) return;
    draft.steps.push_back(step);
    drafts.push_back(std::move(draft));
  }

  void propose_for_twins(Aspect aspect, const Field& field, const Field& twin) {
    if (field.declared != twin.declared) propose_unconditional(twin);
    if (aspect == Aspect::offset) {
      propose_start_alignment(field, twin);
    } else if (field.kind == Kind::record) {
      const std::size_t alignment = aspect == Aspect::alignment
                                        ? std::max(field.alignment, twin.alignment)
                                        : alignment_between(field.element_size(), twin.element_size());
      propose_struct_alignment(field.type, field.type_defined, twin.type_defined, alignment);
    } else if (twin.kind != Kind::long_double) {
      propose_type(twin);
    }
  }

  void propose_start_alignment(const Field& field, const Field& twin) {
    const std::size_t least = alignment_between(field.offset, twin.offset);
    if (least == 0 || field.bits != 0) return;
    // The gap shows only the least that it can be. The whole type's alignment is likelier, if it fits too.
    const std::size_t whole = std::max(comparison_.host.alignment, comparison_.device->alignment);
    const std::size_t start = std::max(field.offset, twin.offset);
    const bool whole_fits = comparison_.host.alignment != comparison_.device->alignment && start % whole == 0;
    const std::size_t alignment = whole_fits ? whole : least;
    // Aligning the member's type also cures every other struct that holds one, such as Thrust's closures.
    if (field.kind == Kind::record && field.type_defined == twin.type_defined) {
      propose_struct_alignment(field.type, field.type_defined, twin.type_defined, alignment);
    }
    propose_edit(fmt::format("Align `{}` to {} on both sides.", field.name, alignment), field.declared,
                 [&](auto& lines, std::size_t index) {
                   return align_member(lines[index], field.member_name(), alignment);
                 });
  }

  void propose_struct_alignment(const std::string& name, const Place& on_host, const Place& on_device,
                                std::size_t alignment) {
    if (alignment == 0) return;
    for (const Place* place : {&on_host, &on_device}) {
      propose_edit(fmt::format("Align `{}` to {} on both sides.", name, alignment), *place,
                   [&](auto& lines, std::size_t index) { return align_struct(lines[index], alignment); });
      if (on_host == on_device) return;
    }
  }

  void propose_type(const Field& twin) {
    const std::string type = portable_type(twin);
    if (type.empty() || twin.bits != 0) return;
    propose_edit(fmt::format("Declare `{}` as {}, which is the same on both sides.", twin.name, type),
                 twin.declared, [&](auto& lines, std::size_t index) {
                   return retype_member(lines[index], twin.member_name(), type);
                 });
  }

  void propose_unconditional(const Field& field) {
    propose_edit(fmt::format("Declare `{}` alike for every compiler.", field.name), field.declared,
                 make_unconditional);
  }

  void propose_cuda_branches(const Place& near) {
    Draft reader = base_;
    const std::vector<std::string>* lines = reader.lines(near);
    if (lines == nullptr) return;
    for (const Conditional& directives : cuda_conditionals(*lines)) {
      for (const std::size_t opener : std::span(directives).first(directives.size() - 1)) {
        // The first line of the branch; places count from 1.
        propose_edit("Let every compiler see the same lines.", {near.file, opener + 2}, make_unconditional);
      }
    }
  }

  void propose_flags() {
    const Flags host_only = missing_from(base_.build.host_flags, base_.build.device_flags);
    Flags device_only = missing_from(base_.build.device_flags, base_.build.host_flags);
    std::erase_if(device_only, std::not_fn(is_macro_flag));
    if (host_only.empty() && device_only.empty()) return;
    Draft draft = base_;
    std::erase_if(draft.build.host_flags,
                  [&](const std::string& flag) { return std::ranges::count(host_only, flag) != 0; });
    std::ranges::copy(device_only, std::back_inserter(draft.build.host_flags));
    if (!host_only.empty())
      draft.steps.push_back(
          fmt::format("Build the host without {}, as the device is built.", fmt::join(host_only, " ")));
    if (!device_only.empty())
      draft.steps.push_back(
          fmt::format("Build the host with {}, as the device is built.", fmt::join(device_only, " ")));
    drafts.push_back(std::move(draft));
  }

  void propose_64_bit_host() {
    const std::string& target = base_.build.host_target;
    if (!base_.build.targets_32_bit_x86()) return;
    Draft draft = base_;
    draft.build.host_target = "x86_64" + target.substr(target.find('-'));
    draft.steps.push_back(
        fmt::format("Build the host as {}. Device code is always 64-bit.", draft.build.host_target));
    drafts.push_back(std::move(draft));
  }

  const Draft& base_;
  const Comparison& comparison_;
};

bool is_progress(const Comparison& before, const Comparison& after) {
  const Difference& cured = *before.root_difference();
  return after.outcome() == Verdict::mismatch &&
         std::ranges::none_of(after.differences, [&](const Difference& left) {
           return left.field == cured.field && left.aspect == cured.aspect;
         });
}

// Depth first: a change that cures the first fault is kept while the next is worked on.
std::optional<Fix> search(const Draft& base, const Subject& subject, const Comparison& mismatch,
                          int& compiles_left, const std::stop_token& stop) {
  const Proposals proposals(base, mismatch);
  for (const Draft& draft : proposals.drafts) {
    if (compiles_left-- <= 0) break;
    try {
      const Comparison result = draft.measure(subject, stop);
      if (result.outcome() == Verdict::match) return draft.fix();
      if (!is_progress(mismatch, result)) continue;
      if (auto fix = search(draft, subject, result, compiles_left, stop)) return fix;
    } catch (const InputError&) {
      continue;  // the guess does not compile
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fix> find_fix(const Build& build, const Subject& subject, const Comparison& mismatch,
                            const std::stop_token& stop) {
  int compiles_left = kMaxCompiles;
  try {
    return search(Draft(build), subject, mismatch, compiles_left, stop);
  } catch (const std::runtime_error&) {
    if (stop.stop_requested()) throw;
    return std::nullopt;  // a time limit or a full disk here must not cost the verdict
  }
}

}  // namespace mote::layout
