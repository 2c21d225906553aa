// How light becomes a picture.
#pragma once

#include "sim/curve.h"
#include "sim/param.h"

namespace mote::render {

struct Film {
  float exposure = 1;
  float bloom = 0.3F;
  sim::Color background{0, 0, 0};

  bool operator==(const Film&) const = default;
  static constexpr const char* kName = "film";
  static void describe(auto field) {
    using sim::Param;
    field(&Film::exposure, Param{.key = "exposure",
                                 .valid = {0, 1e6},
                                 .slider = {0, 8},
                                 .help = "Multiplies all light before tone mapping."});
    field(&Film::bloom, Param{.key = "bloom",
                              .valid = {0, 1},
                              .slider = {0, 1},
                              .help = "The share of the light that is scattered into a glow."});
    field(&Film::background,
          Param{.key = "background", .valid = {0, 1}, .help = "The colour where there is no light."});
  }
};

}  // namespace mote::render
