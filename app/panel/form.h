// The rows of widgets for one thing, made from its `describe`, with each problem shown at its cause.
#pragma once

#include "app/edit/document.h"
#include "app/edit/things.h"
#include "app/panel/file_chooser.h"
#include "app/view/playback.h"

namespace mote::app {

// An emitter has too many rows for one page.
enum class Page : std::uint8_t { birth, motion, look };
constexpr std::array kPageNames{"Birth", "Motion", "Look"};

// The page that has this key of an emitter.
Page page_of(std::string_view key);

void draw_form(Document& document, Thing thing, Page page, Playback& playback, FileChooser& chooser);

}  // namespace mote::app
