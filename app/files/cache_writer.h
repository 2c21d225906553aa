// A file of particles. Records arrive in chunks, so no frame is ever whole in memory.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/files/output_file.h"
#include "sim/records/record.h"

namespace mote::app {

using Records = std::span<const sim::Record>;

// What is the same in every frame.
struct CacheFacts {
  double frames_per_second;
  std::vector<std::string> emitter_names;
};

struct CacheFrame {
  double time_code;  // the frame's number, or a fraction for a moment between frames
  double seconds;
  std::uint64_t particles;
};

class CacheWriter {
 public:
  virtual ~CacheWriter() = default;

  virtual void begin_frame(const CacheFrame& frame) = 0;
  // The frame's next records.
  virtual void add(Records records) = 0;
  virtual void end_frame() {}
  // After the last frame. One that was begun and not ended is left out.
  virtual void finish() {}
};

struct CacheFormat {
  std::size_t bytes_per_particle;
  // `file` and `facts` must outlive the writer.
  std::unique_ptr<CacheWriter> (*open)(OutputFile& file, const CacheFacts& facts);
};

// These hold one frame.
CacheFormat ply_format();
CacheFormat vtp_format();
// This holds any number.
CacheFormat usd_format();

}  // namespace mote::app
