// The container: a signature, then frames that are each compressed and checksummed on their own.
//
// A frame's header says whose it is and how long, so hopping from header to header rebuilds the
// index, whether the file is complete, still growing or cut short.
#pragma once

#include "engine/trace/ids.h"

#include <optional>
#include <string>
#include <string_view>

namespace cglens::trace {

inline constexpr std::string_view Signature{"\x89"
                                            "CGTRACE",
                                            8};
inline constexpr std::size_t FrameHeaderSize = 16;

/// A reader passes over a kind that it does not know.
enum class FrameKind : std::uint8_t { Format, Run, Input, Function, Notes };

/// The most that a frame may hold, decompressed.
constexpr std::size_t largestContent(FrameKind kind) {
  return std::size_t{kind == FrameKind::Input ? 1024U : 64U} << 20U;
}

struct FrameHeader {
  FrameKind kind = FrameKind::Format;
  FunctionId function;
  std::uint32_t size = 0; ///< Of the compressed bytes that follow.
};

std::string encodeFrame(FrameKind kind, FunctionId function, std::string_view content);

/// Absent when the header's checksum is wrong.
std::optional<FrameHeader> decodeFrameHeader(std::string_view bytes);

/// Throws TraceError when the bytes are damaged or would exceed `largestContent`.
std::string decodeFrameContent(FrameKind kind, std::string_view compressed);

} // namespace cglens::trace
