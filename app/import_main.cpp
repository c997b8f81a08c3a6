// cglens-import: makes a trace of a compiler's log. cglens starts it in the recorder's place.
//
//   cglens-import TRACE INPUT [FUNCTION]...
//
// INPUT has each byte of its name in hexadecimal. The exit status is as the recorder's.
#include "engine/input/file_stream.h"
#include "engine/input/text.h"
#include "engine/logs/log_import.h"

#include <csignal>
#include <iostream>

namespace {

volatile std::sig_atomic_t cancelAsked = 0;

int importLog(const std::vector<std::string> &words) {
  using namespace cglens;
  const std::string path = input::fromHex(words.at(1));
  if (std::error_code unknown;
      std::filesystem::file_size(path, unknown) > logs::LargestLog && !unknown)
    throw input::Unreadable(path + " is larger than the limit of 8 GiB for a log");
  input::FileStream file(path);
  std::string piece;
  file.readInto(piece, logs::Glance);
  trace::Writer writer(words.at(0));
  logs::LogImport log(writer, path, piece, {words.begin() + 2, words.end()});
  do {
    log.take(piece);
    piece.clear();
  } while (cancelAsked == 0 && file.readInto(piece, logs::Glance));
  const bool cancelled = cancelAsked != 0;
  for (const std::string &notice : log.close(cancelled))
    std::cerr << "cglens: " << notice << '\n';
  return cancelled ? 4 : 0;
}

} // namespace

int main(int argc, char **argv) try {
  std::signal(SIGTERM, [](int) { cancelAsked = 1; });
  std::signal(SIGXFSZ, SIG_IGN);
  return importLog({argv + 1, argv + argc});
} catch (const std::exception &error) {
  std::cerr << "cglens: " << error.what() << '\n';
  return 2;
}
