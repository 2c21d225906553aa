#include "app/cli.h"

int main(int argc, char** argv) {
  mote::app::Platform platform;
  return mote::app::run({argv + 1, argv + argc}, platform);
}
