// libFuzzer's way in. CGLENS_FUZZ names the parser.
#include "app/window/look.h"
#include "engine/trace/records.h"
#include "engine/trace/storage/frame.h"
#include "tests/fuzz/parsers.h"

#include <QApplication>

#include <random>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t *data, std::size_t size, std::size_t room);

namespace {

using namespace cglens;

const std::string &parser() {
  static const std::string Name = qEnvironmentVariable("CGLENS_FUZZ").toStdString();
  return Name;
}

void mutateContent(std::string &content, std::mt19937 &random) {
  constexpr std::size_t Growth = 256;
  if (const std::size_t size = content.size(); random() % 4 == 0 || size == 0) {
    content.resize(size + Growth);
    content.resize(
        LLVMFuzzerMutate(reinterpret_cast<std::uint8_t *>(content.data()), size, content.size()));
    return;
  }
  // Ids, indexes and lengths are small numbers, and changing one leaves MessagePack well formed.
  for (std::size_t left = 1 + (random() % 4), tries = 0; left > 0 && tries < 64; ++tries)
    if (char &byte = content[random() % content.size()]; static_cast<unsigned char>(byte) < ' ') {
      byte = random() % 16 == 0 ? '\xC0'
                                : static_cast<char>(random() % (random() % 4 == 0 ? 128 : 12));
      --left;
    }
}

/// A checksum would refuse nearly any change to the file, so this changes a frame under its own.
std::string mutateFrame(std::string_view file, std::mt19937 &random) {
  const std::size_t chosen = random() % file.size();
  for (std::size_t at = trace::Signature.size(); at + trace::FrameHeaderSize < file.size();) {
    const auto header = trace::decodeFrameHeader(file.substr(at));
    const std::size_t end = header ? at + trace::FrameHeaderSize + header->size : SIZE_MAX;
    if (end > file.size())
      break;
    if (chosen < end) {
      std::string content = trace::decodeFrameContent(
          header->kind, file.substr(at + trace::FrameHeaderSize, header->size));
      mutateContent(content, random);
      return std::string(file.substr(0, at)) +
             trace::encodeFrame(header->kind, header->function, content) +
             std::string(file.substr(end));
    }
    at = end;
  }
  throw trace::TraceError("no whole frame is there");
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int *, char ***arguments) {
  static int one = 1;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  [[maybe_unused]] static const auto *const Application = new QApplication(one, *arguments);
  app::prepareApplication();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  test::feeders().at(parser())({reinterpret_cast<const char *>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t *data, std::size_t size,
                                               std::size_t room, unsigned seed) try {
  std::mt19937 random(seed);
  if (parser() != "trace" || size == 0 || random() % 16 == 0)
    return LLVMFuzzerMutate(data, size, room);
  const std::string file = mutateFrame({reinterpret_cast<const char *>(data), size}, random);
  return file.copy(reinterpret_cast<char *>(data), room);
} catch (const trace::TraceError &) {
  return LLVMFuzzerMutate(data, size, room);
}
// NOLINTEND(readability-identifier-naming)
