// The controls that choose a header, a type in it and a host.
#pragma once

#include <string>

#include "app/panel/file_chooser.h"
#include "layout/request.h"

namespace mote::app {

class LayoutForm {
 public:
  // Options that have no control here stay as `request` has them.
  explicit LayoutForm(layout::Request request);

  // True when the user has just finished a change.
  bool draw();
  // Its file is empty when no header is chosen.
  [[nodiscard]] layout::Request request() const;

 private:
  bool draw_file();
  bool draw_host();

  layout::Request given_;
  bool is_open_;
  std::string path_;
  std::size_t subject_;  // 0 for a type, 1 for a kernel
  std::string name_;
  std::size_t host_ = 0;
  std::string format_;
  std::string host_flags_;
  std::string defines_;
  std::string include_dirs_;
  FileChooser chooser_;
};

}  // namespace mote::app
