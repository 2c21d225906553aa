// The bytes of a file, and the marks that systems put on text. Scenes and meshes are read with these too.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace mote::layout {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// These throw an InputError that gives the cause alone. A pipe is read until it ends or passes `limit`.
std::string read_bytes(const std::filesystem::path& path, std::uintmax_t limit);
void require_plain_file(const std::filesystem::path& path);

// By its byte order mark.
bool is_utf16(std::string_view text);

// Takes from the front of `text`. A line ends with LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

}  // namespace mote::layout
