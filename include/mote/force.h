// What a force of your own is written with: Vec3 and its arithmetic, Motion, Pull, Param and MOTE_HD.
#pragma once

#include "sim/motion.h"  // IWYU pragma: export
