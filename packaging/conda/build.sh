#!/usr/bin/env bash
set -euo pipefail

# The flags of ./run, not conda's, since Mote's figures and its exact replay are tested with those.
unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS

# Conda shortens paths inside programs. That would cut any string that the linker had folded into a path's end.
cmake -B build -G Ninja \
  -DCMAKE_CXX_FLAGS=-fno-merge-constants \
  -DCMAKE_INSTALL_PREFIX="$PREFIX" \
  -DCMAKE_INSTALL_LIBDIR=lib \
  -DCMAKE_PREFIX_PATH="$PREFIX" \
  "-DCMAKE_IGNORE_PREFIX_PATH=/;/usr;/usr/local" \
  -DCMAKE_CUDA_HOST_COMPILER="$CXX" \
  -DMOTE_ARCH="$MOTE_ARCH" \
  -DMOTE_TESTS=OFF
cmake --build build --parallel "$CPU_COUNT"
cmake --install build --strip
