#include <csignal>

#include "app/cli.h"

int main(int argc, char** argv) {
  // So that a limit on a file's size is an error like a full disk. Drivers write files of their own as they
  // start.
  std::signal(SIGXFSZ, SIG_IGN);
  mote::app::Platform platform;
  return mote::app::run({argv + 1, argv + argc}, platform);
}
