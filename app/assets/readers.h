// Turns the bytes of a file into what the simulation uses. Each throws a BadInput that gives the cause.
#pragma once

#include "app/assets/asset.h"
#include "sim/lattice.h"
#include "sim/mesh/mesh.h"
#include "sim/texture.h"

namespace mote::app {

constexpr std::uint64_t kMaxFieldPoints = 1U << 24U;  // 256 along each axis
constexpr double kMaxFieldValue = 1e6;
constexpr std::uint32_t kMaxTextureSide = 8192;

// OBJ, PLY, STL, glTF or GLB, by the extension. Adds a glTF file's buffers to the asset's fingerprint.
sim::Mesh read_mesh(Asset& asset);

// Unreal's FGA.
sim::Grid<sim::Vec3> read_field(const Asset& asset);

// PNG.
sim::Texture read_texture(const Asset& asset);

}  // namespace mote::app
