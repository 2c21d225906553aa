// Times GL work without waiting for it, so each figure is a few frames old.
#pragma once

#include <array>

#include "render/gl.h"

namespace mote::render {

class GlTimer {
 public:
  void start();
  void stop();
  [[nodiscard]] double latest_ms() const { return latest_ms_; }

 private:
  static constexpr std::size_t kInFlight = 4;

  std::array<GlObject, kInFlight> queries_{make_query(), make_query(), make_query(), make_query()};
  std::size_t started_ = 0;
  std::size_t read_ = 0;
  bool running_ = false;
  double latest_ms_ = 0;
};

}  // namespace mote::render
