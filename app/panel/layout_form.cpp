#include "app/panel/layout_form.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <utility>

#include "app/edit/file_paths.h"
#include "app/panel/theme.h"
#include "app/panel/widgets.h"
#include "layout/compile/flags.h"
#include "layout/text.h"

namespace mote::app {
namespace {

constexpr float kCaptionEms = 6;

// The middle ones are targets, and stand for themselves.
constexpr std::array kHosts{"This machine",          "nvcc's host pass",  "x86_64-pc-windows-msvc",
                            "i686-pc-windows-msvc",  "aarch64-linux-gnu", "i386-linux-gnu",
                            "Python struct format",  "NumPy dtype",       "NumPy dtype, aligned",
                            "As on the command line"};
enum Host : std::uint8_t { this_machine, nvcc_pass, packed = 6, dtype, aligned_dtype, as_given };

std::size_t host_of(const layout::Request& request) {
  if (request.packed) return packed;
  if (request.dtype) return request.align_dtype ? aligned_dtype : dtype;
  if (request.host_target.empty() && request.host_compiler.empty()) return this_machine;
  if (request.host_compiler == "nvcc") return nvcc_pass;
  const auto target = std::ranges::find(kHosts, request.host_target);
  return request.host_compiler.empty() && target != kHosts.end() ? target - kHosts.begin()
                                                                 : std::ptrdiff_t{as_given};
}

bool is_python(std::size_t host) { return host >= packed && host <= aligned_dtype; }

// The inverse of layout::split_command.
std::string joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) {
    if (!text.empty()) text += ' ';
    for (const char character : word) {
      if (layout::contains(" \t\n'\"\\", {&character, 1})) text += '\\';
      text += character;
    }
  }
  return text;
}

// A check starts when the text is finished, and not at each key.
bool text_box(const char* id, const char* hint, std::string& text, float width = -FLT_MIN) {
  ImGui::SetNextItemWidth(width);
  ImGui::InputTextWithHint(id, hint, &text);
  return ImGui::IsItemDeactivatedAfterEdit();
}

bool pick(const char* id, std::span<const char* const> names, std::size_t& chosen, float width) {
  ImGui::PushID(id);
  const std::size_t before = std::exchange(chosen, choose(names, chosen, width));
  ImGui::PopID();
  return chosen != before;
}

}  // namespace

LayoutForm::LayoutForm(layout::Request request)
    : given_(std::move(request)),
      is_open_(!given_.file.empty()),
      path_(given_.file),
      subject_(given_.kernel.empty() ? 0 : 1),
      name_(given_.kernel.empty() ? given_.type : given_.kernel),
      host_(host_of(given_)),
      format_(given_.packed.value_or(given_.dtype.value_or(""))),
      host_flags_(joined(given_.host_flags)),
      defines_(joined(given_.defines)),
      include_dirs_(joined(given_.include_dirs)) {}

layout::Request LayoutForm::request() const {
  layout::Request request = given_;
  request.file = is_open_ ? typed_path(path_) : "";
  request.type = subject_ == 0 ? name_ : "";
  request.kernel = subject_ == 0 ? "" : name_;
  request.defines = layout::split_command(defines_);
  request.include_dirs = layout::split_command(include_dirs_);
  request.host_flags = is_python(host_) ? layout::Flags{} : layout::split_command(host_flags_);
  request.packed = host_ == packed ? std::optional(format_) : std::nullopt;
  request.dtype = host_ == dtype || host_ == aligned_dtype ? std::optional(format_) : std::nullopt;
  request.align_dtype = host_ == aligned_dtype;
  if (host_ != as_given) {
    request.host_compiler = host_ == nvcc_pass ? "nvcc" : "";
    request.host_target = host_ > nvcc_pass && host_ < packed ? kHosts.at(host_) : "";
  }
  return request;
}

bool LayoutForm::draw_file() {
  caption("Header");
  const float button = em(3.9F);
  const float buttons = (is_open_ ? 2 : 1) * (button + ImGui::GetStyle().ItemSpacing.x);
  bool chosen = text_box("##file", "check a file of your own", path_, -buttons);
  if (!path_.empty()) tooltip(path_);
  ImGui::SameLine();
  if (ImGui::Button("Browse", {button, 0})) {
    chooser_.open({"Choose a header or a source file",
                   "Check",
                   {"h", "hh", "hpp", "hxx", "cuh", "cu", "inl"},
                   typed_path(path_).parent_path()});
  }
  if (const auto file = chooser_.draw()) {
    path_ = *file;
    chosen = true;
  }
  if (is_open_) {
    ImGui::SameLine();
    if (ImGui::Button("Close", {button, 0})) {
      path_.clear();
      chosen = true;
    }
  }
  if (chosen) is_open_ = !path_.empty();
  return chosen;
}

bool LayoutForm::draw_host() {
  caption("Host");
  const std::size_t offered = kHosts.size() - (host_of(given_) == as_given ? 0 : 1);
  const bool picked = pick("host", std::span(kHosts).first(offered), host_, -FLT_MIN);
  if (is_python(host_)) {
    caption("Format");
    return text_box("##format", host_ == packed ? "P8x16s" : "[('id', 'i4'), ('mass', 'f8')]", format_) ||
           picked;
  }
  caption("Host flags");
  return text_box("##host-flags", "for the host compiler alone", host_flags_) || picked;
}

bool LayoutForm::draw() {
  bool changed = draw_file();
  if (!is_open_) return changed;
  changed |= pick("subject", std::array{"Type", "Kernel"}, subject_,
                  em(kCaptionEms) - ImGui::GetStyle().ItemSpacing.x);
  ImGui::SameLine(em(kCaptionEms));
  changed |= text_box("##name", subject_ == 0 ? "every struct in the file" : "its name", name_);
  changed |= draw_host();
  caption("Macros");
  changed |= text_box("##defines", "NAME OTHER=1", defines_);
  caption("Includes");
  changed |= text_box("##includes", "folders, with spaces between", include_dirs_);
  return changed;
}

}  // namespace mote::app
