// Particles as a binary PLY point cloud.
#include <fmt/format.h>

#include <bit>

#include "app/files/cache_writer.h"

namespace mote::app {
namespace {

// PLY has no 64-bit integer, so the id is in two halves.
constexpr const char* kHeader = R"(ply
format binary_little_endian 1.0
comment Mote particles, in metres and seconds, y up
element vertex {}
property float x
property float y
property float z
property float vx
property float vy
property float vz
property float age
property float lifetime
property float size
property uchar red
property uchar green
property uchar blue
property uchar alpha
property uint emitter
property uint id
property uint id_high
end_header
)";
static_assert(sizeof(sim::Record) == 52 && std::endian::native == std::endian::little,
              "a record must match the header");

class PlyWriter final : public CacheWriter {
 public:
  explicit PlyWriter(OutputFile& file) : file_(file) {}

  void begin_frame(const CacheFrame& frame) override { file_.write(fmt::format(kHeader, frame.particles)); }
  void add(Records records) override { file_.write(std::as_bytes(records)); }

 private:
  OutputFile& file_;
};

}  // namespace

CacheFormat ply_format() {
  return {sizeof(sim::Record),
          [](OutputFile& file, const CacheFacts& /*facts*/) -> std::unique_ptr<CacheWriter> {
            return std::make_unique<PlyWriter>(file);
          }};
}

}  // namespace mote::app
