// ParaView's index of a series of files.
#pragma once

#include "app/files/output_file.h"

namespace mote::app {

struct IndexEntry {
  double seconds;
  std::filesystem::path file;  // from the index's folder
};

// Throws BadInput if XML cannot hold this name.
void require_xml_text(const std::filesystem::path& name);

void write_pvd(OutputFile& file, std::span<const IndexEntry> entries);

}  // namespace mote::app
