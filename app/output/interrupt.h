// Turns Ctrl-C into a request to stop, so that a job can leave its files in order.
#pragma once

#include <csignal>

namespace mote::app {

// SIGINT, and the SIGTERM that schedulers send.
sigset_t stop_signals();

// From now on those only ask. One that comes a second or more after the first ends the program at once.
void catch_stop_signals();

// The signal that has asked, or 0.
int stop_signal();

}  // namespace mote::app
