# mote_embed(TARGET FUNCTION FILE...) builds files into the program, so that it runs from anywhere.
# It defines `std::span<const mote::EmbeddedFile> mote::FUNCTION()`. FILEs are relative to the project.
function(mote_embed target function)
  set(blobs "")
  set(entries "")
  set(paths "")
  foreach(file IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "mote_${file}" symbol)
    cmake_path(GET file FILENAME name)
    set(path "${PROJECT_SOURCE_DIR}/${file}")
    list(APPEND paths "${path}")
    string(APPEND blobs
      "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${path}\"\n${symbol}_end: .byte 0\n.popsection)\");\n"
      "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
  endforeach()

  set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "render/embedded_file.h"
@blobs@
namespace mote {
std::span<const EmbeddedFile> @function@() {
  static const EmbeddedFile files[] = {
@entries@  };
  return files;
}
}
]])
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${paths}")
  target_sources(${target} PRIVATE "${source}")
endfunction()
