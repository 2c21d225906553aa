// Seeded random structs, and what a test needs to ask a compiler about them by itself.
#pragma once

#include <string>
#include <vector>

namespace mote::test {

struct RandomStruct {
  std::string name;
  std::vector<std::string> paths;  // of all members at every depth, as offsetof takes them
  std::vector<std::string> bit_fields;
};

struct RandomHeader {
  std::string source;
  std::vector<RandomStruct> structs;
};

// Scalars, vectors, arrays, unions, bit-fields, bases, packing and earlier structs. If `two_faced`, some
// alignments and types differ between the host and the device.
RandomHeader random_header(unsigned seed, int count, bool two_faced);

}  // namespace mote::test
