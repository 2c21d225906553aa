// Particles as VTK's XML PolyData, with the arrays appended as raw bytes.
#include <fmt/format.h>

#include <optional>

#include "app/files/columns.h"

namespace mote::app {
namespace {

using sim::Record;

constexpr const char* kHeader = R"(<?xml version="1.0"?>
<VTKFile type="PolyData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
<PolyData>
<FieldData>
<DataArray type="Float64" Name="TimeValue" NumberOfTuples="1" format="ascii">{seconds}</DataArray>
<Array type="String" Name="emitter_names" NumberOfTuples="{emitters}" format="ascii">{names}</Array>
</FieldData>
<Piece NumberOfPoints="{particles}" NumberOfVerts="{cells}">
<Points>
{points}</Points>
<Verts>
{connectivity}<DataArray type="Int64" Name="offsets" format="ascii">{particles}</DataArray>
</Verts>
<PointData Vectors="velocity">
{properties}</PointData>
</Piece>
</PolyData>
<AppendedData encoding="raw">
_)";
constexpr std::string_view kFooter = "\n</AppendedData>\n</VTKFile>\n";

// ParaView draws cells and not points, so one cell lists them all.
void pack_connectivity(Records records, std::uint64_t first, std::byte* values) {
  for (std::uint64_t index = first; index < first + records.size(); ++index) {
    std::memcpy(values, &index, sizeof index);
    values += sizeof index;
  }
}

// The points, the cell, and then the properties.
std::span<const Column> columns() {
  constexpr const char* kVector = R"(type="Float32" NumberOfComponents="3")";
  constexpr const char* kFloat = R"(type="Float32")";
  constexpr const char* kLong = R"(type="Int64")";
  static const std::vector all{column("position", kVector, kPosition),
                               Column{"connectivity", kLong, sizeof(std::uint64_t), pack_connectivity},
                               column("id", kLong, kId),
                               column("velocity", kVector, kVelocity),
                               column("age", kFloat, &Record::age),
                               column("lifetime", kFloat, &Record::lifetime),
                               column("size", kFloat, &Record::size),
                               column("color", R"(type="UInt8" NumberOfComponents="4")", &Record::rgba),
                               column("emitter", R"(type="Int32")", &Record::emitter)};
  return all;
}

// VTK writes a string as its bytes in decimal and a zero, so no name can be taken for markup.
std::string as_numbers(const std::vector<std::string>& strings) {
  std::string numbers;
  for (const std::string& text : strings) {
    for (const char letter : text) numbers += fmt::format("{} ", static_cast<int>(letter));
    numbers += "0 ";
  }
  return numbers;
}

class VtpWriter final : public CacheWriter {
 public:
  VtpWriter(OutputFile& file, const CacheFacts& facts) : file_(file), facts_(facts) {}

  void begin_frame(const CacheFrame& frame) override {
    block_.emplace(columns(), frame.particles);
    const std::string header = fmt::format(
        kHeader, fmt::arg("seconds", frame.seconds), fmt::arg("emitters", facts_.emitter_names.size()),
        fmt::arg("names", as_numbers(facts_.emitter_names)), fmt::arg("particles", frame.particles),
        fmt::arg("cells", frame.particles > 0 ? 1 : 0), fmt::arg("points", tags(0, 1)),
        fmt::arg("connectivity", tags(1, 2)), fmt::arg("properties", tags(2, columns().size())));
    file_.write_at(0, std::as_bytes(std::span(header)));
    block_->begin(file_, header.size(), ColumnBlock::Length::in_bytes);
    file_.write_at(header.size() + block_->size(), std::as_bytes(std::span(kFooter)));
  }

  void add(Records records) override { block_->add(file_, records); }

 private:
  [[nodiscard]] std::string tags(std::size_t first, std::size_t end) const {
    std::string text;
    for (std::size_t index = first; index < end; ++index) {
      text += fmt::format("<DataArray {} Name=\"{}\" format=\"appended\" offset=\"{}\"/>\n",
                          columns()[index].type, columns()[index].name, block_->offset(index));
    }
    return text;
  }

  OutputFile& file_;
  const CacheFacts& facts_;
  std::optional<ColumnBlock> block_;
};

}  // namespace

CacheFormat vtp_format() {
  return {bytes_per_particle(columns()),
          [](OutputFile& file, const CacheFacts& facts) -> std::unique_ptr<CacheWriter> {
            return std::make_unique<VtpWriter>(file, facts);
          }};
}

}  // namespace mote::app
