#include "app/panel/echo_view.h"

#include "app/panel/theme.h"

namespace mote::app {

void draw_echo(std::span<const EchoedField> fields, std::string_view functor) {
  const UseFont font(UseFont::mono, 0.8F);
  if (!ImGui::BeginTable("echo", 3, ImGuiTableFlags_SizingStretchSame)) return;
  const auto row = [](std::string_view name, std::string_view sent, std::string_view received, ImU32 color) {
    for (const std::string_view text : {name, sent, received}) {
      ImGui::TableNextColumn();
      paragraph(text, color);
    }
  };
  row("value", "host sent", "device received", colors::kDim);
  for (const EchoedField& field : fields) {
    if (field.functor != functor) continue;
    row(field.field, field.sent, field.received.empty() ? "-" : field.received,
        field.differs ? colors::kBad : colors::kText);
  }
  ImGui::EndTable();
}

}  // namespace mote::app
