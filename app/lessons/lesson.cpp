#include "app/lessons/lesson.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "layout/text.h"
#include "render/embedded_file.h"
#include "sim/error.h"

namespace mote {
std::span<const EmbeddedFile> lesson_files();
}

namespace mote::lessons {
namespace {

std::vector<std::string> marked_lines(const Lesson& lesson, Variant variant) {
  const std::string file = layout::replace_all(lesson.name, "-", "_") + ".h";
  std::vector<std::string> lines;
  bool shown = false;
  for (const std::string& line : layout::split_lines(lesson_file(file))) {
    if (line.starts_with("// [")) {
      shown = line == "// [both]" || line == fmt::format("// [{}]", name_of(variant));
    } else if (shown) {
      lines.push_back(line);
    }
  }
  return lines;
}

Outcome attempt(const Lesson& lesson, const Lab& lab, Variant variant) {
  try {
    if (lab.gpu != nullptr) lab.gpu->use_on_this_thread();
    return lesson.experiment(lab, variant);
  } catch (const Unavailable& error) {
    return {Source::unavailable, error.what()};
  } catch (const std::exception& error) {
    return {Source::failed, error.what()};
  }
}

}  // namespace

#if !MOTE_HAS_CUDA
std::unique_ptr<Gpu> open_gpu(sim::Backend& /*backend*/) { return nullptr; }
#endif

Outcome begin_outcome(const Lab& lab, const layout::TypeLayout& device) {
  if (lab.gpu != nullptr) return {Source::device, "measured on " + lab.gpu->name()};
  return {Source::replayed, "the host's bytes, read through the layout from " + device.origin.detail};
}

const Lesson& find_lesson(std::string_view name) {
  std::vector<const char*> names;
  for (const Lesson& lesson : all_lessons()) {
    if (lesson.name == name) return lesson;
    names.push_back(lesson.name);
  }
  throw BadInput(fmt::format("there is no lesson {:?}. The lessons are {}", name, fmt::join(names, ", ")));
}

Outcomes run(const Lesson& lesson, const Lab& lab) {
  return {attempt(lesson, lab, Variant::broken), attempt(lesson, lab, Variant::fixed)};
}

std::string_view lesson_file(std::string_view name) { return embedded(lesson_files(), name); }

std::vector<CodeLine> code_of(const Lesson& lesson, Variant variant) {
  const std::vector<std::string> other =
      marked_lines(lesson, variant == Variant::broken ? Variant::fixed : Variant::broken);
  std::vector<CodeLine> code;
  for (const std::string& line : marked_lines(lesson, variant))
    code.push_back({line, std::ranges::count(other, line) == 0});
  return code;
}

}  // namespace mote::lessons
