// Never linked: the build compiles this to PTX, and reads the device's layout from the text.
#include "app/inspect/functor_types.h"

extern "C" {
__device__ mote::app::FunctorTypes mote_specimens;
__device__ mote::app::FunctorTypes::Records mote_layout_records = mote::layout::survey(mote_specimens);
}
