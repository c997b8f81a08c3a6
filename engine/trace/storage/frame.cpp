#include "engine/trace/storage/frame.h"

#include "engine/trace/records.h"
#include "engine/trace/storage/allowance.h"

#include <zlib.h>
#include <zstd.h>

#include <array>
#include <bit>
#include <cstring>
#include <fmt/format.h>
#include <memory>

namespace cglens::trace {
namespace {

static_assert(std::endian::native == std::endian::little, "frame headers are little-endian");

using HeaderWords = std::array<std::uint32_t, 4>; // Kind, function, size, checksum.
static_assert(sizeof(HeaderWords) == FrameHeaderSize);

std::uint32_t checksum(const HeaderWords &words) {
  const auto bytes = std::bit_cast<std::array<Bytef, FrameHeaderSize>>(words);
  return static_cast<std::uint32_t>(crc32(0, bytes.data(), FrameHeaderSize - 4));
}

ZSTD_CCtx &compressor() {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> Context(ZSTD_createCCtx(),
                                                                                  &ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(Context.get(), ZSTD_c_checksumFlag, 1);
  // Level 6 saves 3% more, and costs as much of the recording's time.
  ZSTD_CCtx_setParameter(Context.get(), ZSTD_c_compressionLevel, 5);
  ZSTD_CCtx_setParameter(Context.get(), ZSTD_c_minMatch, 4); // A record is only a few bytes long.
  return *Context;
}

std::size_t checked(std::size_t result) {
  if (ZSTD_isError(result) != 0)
    throw TraceError(std::string("the trace is damaged: ") + ZSTD_getErrorName(result));
  return result;
}

} // namespace

std::string encodeFrame(FrameKind kind, FunctionId function, std::string_view content) {
  if (content.size() > largestContent(kind))
    throw TraceError(fmt::format("{} is larger than the limit of {} MiB",
                                 kind == FrameKind::Input ? "the input" : "one step or list",
                                 largestContent(kind) >> 20U));
  std::string frame(FrameHeaderSize + ZSTD_compressBound(content.size()), '\0');
  const std::size_t size =
      checked(ZSTD_compress2(&compressor(), frame.data() + FrameHeaderSize,
                             frame.size() - FrameHeaderSize, content.data(), content.size()));
  frame.resize(FrameHeaderSize + size);
  HeaderWords words{static_cast<std::uint32_t>(kind), function.index(),
                    static_cast<std::uint32_t>(size), 0};
  words[3] = checksum(words);
  std::memcpy(frame.data(), words.data(), FrameHeaderSize);
  return frame;
}

std::optional<FrameHeader> decodeFrameHeader(std::string_view bytes) {
  HeaderWords words{};
  std::memcpy(words.data(), bytes.data(), std::min(bytes.size(), FrameHeaderSize));
  if (words[3] != checksum(words) || words[0] > UINT8_MAX)
    return std::nullopt;
  return FrameHeader{static_cast<FrameKind>(words[0]), FunctionId(words[1]), words[2]};
}

std::string decodeFrameContent(FrameKind kind, std::string_view compressed) {
  const auto size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
  if (size > largestContent(kind))
    throw TraceError(
        fmt::format("the trace is damaged, or has a frame larger than the limit of {} MiB",
                    largestContent(kind) >> 20U));
  Allowance::charge(size);
  std::string content(size, '\0');
  checked(ZSTD_decompress(content.data(), content.size(), compressed.data(), compressed.size()));
  return content;
}

} // namespace cglens::trace
