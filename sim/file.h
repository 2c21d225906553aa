// A setting that names a file. The simulation reads no files: whoever loads the scene fills in the rest.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace mote::sim {

template <class Content>
struct File {
  std::string path;  // as the user wrote it
  std::shared_ptr<const Content> content{};
  std::uint64_t fingerprint = 0;          // differs where the content does
  std::string problem{};                  // why there is no content
  std::vector<std::string> companions{};  // other files that reading it called for, such as glTF's buffers

  bool operator==(const File& other) const { return path == other.path && fingerprint == other.fingerprint; }
};

}  // namespace mote::sim
