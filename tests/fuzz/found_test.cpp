// The fuzzers' seeds, and every input that one of them has failed on.
#include "tests/fuzz/parsers.h"
#include "tests/support/tools.h"
#include <QDir>

namespace cglens::test {

TEST_CASE("each parser takes or refuses what its fuzzer has found") {
  for (const auto &[name, feed] : feeders()) {
    const QFileInfoList files =
        QDir(input("fuzz/" + QString::fromStdString(name))).entryInfoList(QDir::Files);
    CHECK(!files.isEmpty());
    for (const QFileInfo &file : files) {
      INFO(file.filePath().toStdString());
      CHECK_NOTHROW(feed(readFile(file.filePath()).toStdString()));
    }
  }
}

} // namespace cglens::test
