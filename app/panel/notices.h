// What the window has to say about files, in a corner of the picture.
#pragma once

#include "app/edit/document.h"
#include "app/panel/theme.h"

namespace mote::app {

class Notices {
 public:
  std::string error;  // it shows until it is dismissed or cleared

  // For a few seconds, in place of any error.
  void announce(std::string news);
  // These, and what stands between the document and its file.
  void draw(Document& document, const Area& picture);

 private:
  std::string news_;
  double news_until_ = 0;
};

}  // namespace mote::app
