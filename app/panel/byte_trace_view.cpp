#include "app/panel/byte_trace_view.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/panel/theme.h"
#include "layout/byte_map.h"

namespace mote::app {
namespace {

using lessons::Block;

constexpr float kTitleEms = 4;
constexpr float kNarrowestByteEms = 0.9F;
constexpr float kWidestByteEms = 9;
// From the top of a row down, in ems.
constexpr float kWriterTop = 1.1F;
constexpr float kBlockHeight = 2.3F;
constexpr float kBytesTop = kWriterTop + kBlockHeight;
constexpr float kReaderTop = kBytesTop + 2.1F;
constexpr float kRowHeight = kReaderTop + kBlockHeight + 0.2F;

// The bytes from `begin` to `end`, at the cursor.
class TraceRow {
 public:
  TraceRow(const lessons::ByteTrace& trace, std::size_t begin, std::size_t end, float byte_width)
      : trace_(trace), begin_(begin), end_(end), byte_width_(byte_width) {}

  void draw() const {
    draw_ruler();
    for (const Block& block : trace_.reader.blocks) draw_ribbon(block);
    {
      const UseFont font(UseFont::mono, std::min(0.95F, byte_width_ / em(1.3F)));
      for (std::size_t at = begin_; at < end_; ++at)
        centred(trace_.hex_at(at), at, at + 1, y(kBytesTop + 0.25F), colors::kText);
    }
    draw_strip(trace_.writer, kWriterTop);
    draw_strip(trace_.reader, kReaderTop);
    ImGui::Dummy({x(end_) - corner_.x, em(kRowHeight)});
  }

 private:
  [[nodiscard]] float x(std::size_t offset) const {
    return corner_.x + em(kTitleEms) +
           std::round(byte_width_ * static_cast<float>(std::clamp(offset, begin_, end_) - begin_));
  }
  [[nodiscard]] float y(float ems) const { return corner_.y + em(ems); }
  [[nodiscard]] bool shows(const Block& block) const { return block.end > begin_ && block.begin < end_; }

  // Text that is too wide gets smaller, and then loses its start, so that `tint.x` and `tint.y` still differ.
  void centred(std::string_view text, std::size_t begin, std::size_t end, float top, ImU32 color) const {
    const float room = x(end) - x(begin) - 2;
    ImFont& font = *ImGui::GetFont();
    float size = ImGui::GetFontSize();
    const auto width = [&] { return font.CalcTextSizeA(size, FLT_MAX, 0, text.begin(), text.end()).x; };
    while (width() > room && size > em(0.7F)) size -= 1;
    while (width() > room && text.size() > 2) text.remove_prefix(1);
    canvas_.AddText(&font, size, {std::round(x(begin) + (room + 1 - width()) / 2), top}, color, text.begin(),
                    text.end());
  }

  void draw_ruler() const {
    const UseFont font(UseFont::mono, 0.85F);
    for (std::size_t at = begin_; at < end_; at += end_ - begin_ <= 4 ? 1 : 4) {
      const ImU32 color = at % layout::kLineBytes == 0 ? colors::kText : colors::kDim;
      canvas_.AddRectFilled({x(at), y(0.1F)}, {x(at) + 1, y(kWriterTop) - 1}, color);
      canvas_.AddText({x(at) + em(0.25F), corner_.y}, color, std::to_string(at).c_str());
    }
  }

  void draw_ribbon(const Block& block) const {
    if (!shows(block)) return;
    const bool wrong = !block.misread.empty();
    const ImU32 color = wrong ? colors::kBad : colors::kDim;
    const ImVec2 min{x(block.begin), y(kBytesTop)};
    const ImVec2 max{x(block.end) - 2, y(kReaderTop)};
    const ImU32 above = colors::faded(color, wrong ? 50 : 14);
    const ImU32 below = colors::faded(color, wrong ? 130 : 40);
    canvas_.AddRectFilledMultiColor(min, max, above, above, below, below);
    const float middle = (min.x + max.x) / 2;
    canvas_.AddTriangleFilled({middle - em(0.35F), max.y - em(0.6F)}, {middle + em(0.35F), max.y - em(0.6F)},
                              {middle, max.y - em(0.1F)}, color);
    if (wrong && ImGui::IsWindowHovered() &&
        ImGui::IsMouseHoveringRect(min, {max.x, max.y + em(kBlockHeight)}) && ImGui::BeginTooltip()) {
      ImGui::Dummy({em(20), 0});
      prose(block.misread, colors::kText);
      ImGui::EndTooltip();
    }
  }

  void draw_strip(const lessons::Strip& strip, float top) const {
    canvas_.AddText({corner_.x, y(top + 0.65F)}, colors::kDim, strip.title.c_str());
    const auto draw_padding = [&](std::size_t begin, std::size_t end) {
      if (x(end) <= x(begin)) return;
      canvas_.AddRect({x(begin), y(top)}, {x(end) - 2, y(top + kBlockHeight)},
                      colors::faded(colors::kDim, 140), em(0.2F));
      const bool has_room = x(end) - x(begin) > em(2.8F);
      centred(has_room ? "padding" : "·", begin, end, y(top + 0.65F), colors::kDim);
    };
    std::size_t covered = 0;
    for (const Block& block : strip.blocks) {
      draw_padding(std::exchange(covered, block.end), std::min(block.begin, strip.size));
      if (!shows(block)) continue;
      canvas_.AddRectFilled({x(block.begin), y(top)}, {x(block.end) - 2, y(top + kBlockHeight)},
                            colors::kSeries.at(block.color % colors::kSeries.size()), em(0.2F));
      {
        const UseFont font(UseFont::mono, 0.95F);
        centred(block.name, block.begin, block.end, y(top + (block.value.empty() ? 0.65F : 0.12F)),
                colors::kBackdrop);
      }
      const UseFont font(UseFont::bold, 1.1F);
      centred(block.value, block.begin, block.end, y(top + 1.08F), colors::kBackdrop);
    }
    draw_padding(covered, strip.size);
  }

  const lessons::ByteTrace& trace_;
  std::size_t begin_;
  std::size_t end_;
  float byte_width_;
  ImVec2 corner_ = ImGui::GetCursorScreenPos();
  ImDrawList& canvas_ = *ImGui::GetWindowDrawList();
};

}  // namespace

void draw_byte_trace(const lessons::ByteTrace& trace) {
  if (trace.end <= trace.begin) return;
  const float width = std::max(ImGui::GetContentRegionAvail().x - em(kTitleEms), em(8));
  const auto lines = static_cast<std::size_t>(width / (kNarrowestByteEms * em(1))) / layout::kLineBytes;
  const std::size_t per_row =
      std::min(std::max<std::size_t>(lines, 1) * layout::kLineBytes, trace.end - trace.begin);
  const float byte_width = std::min(width / static_cast<float>(per_row), em(kWidestByteEms));
  for (std::size_t begin = trace.begin; begin < trace.end; begin += per_row)
    TraceRow(trace, begin, std::min(begin + per_row, trace.end), byte_width).draw();
}

}  // namespace mote::app
