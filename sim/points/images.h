// Each back end's PointImage.
#pragma once

#include "sim/backend.h"

namespace mote::sim {

std::unique_ptr<PointImage> make_cpu_point_image(std::uint32_t pixels);
std::unique_ptr<PointImage> make_cuda_point_image(Backend& backend, std::uint32_t pixels);

}  // namespace mote::sim
