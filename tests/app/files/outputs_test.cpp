// Where outputs go: pipes, standard output, and files that should not be lost.
#include "app/helpers/files.h"
#include "tests/support/tools.h"

#include <QDir>
#include <QProcess>
#include <sys/stat.h>

namespace cglens::test {
namespace {

QString small() { return example("spill-across-call-x86.ll"); }

/// What comes out of a FIFO that stands for "PIPE" among the arguments.
QByteArray throughPipe(QStringList arguments) {
  const QString pipe = scratch("pipe");
  QFile::remove(pipe);
  REQUIRE(mkfifo(app::nativePath(pipe).c_str(), S_IRWXU) == 0);
  QProcess reader;
  reader.setStandardOutputFile(scratch("piped"));
  reader.start("cat", {pipe});
  const Result result = cglens(arguments.replaceInStrings("PIPE", pipe));
  INFO(result.err.toStdString());
  REQUIRE(result.status == 0);
  REQUIRE(std::filesystem::is_fifo(app::nativePath(pipe)));
  reader.waitForFinished();
  return readFile(scratch("piped"));
}

} // namespace

TEST_CASE("every output goes through a pipe, or to standard output") {
  const auto [arguments, mark] = GENERATE(table<QStringList, QByteArray>({
      {{"record", small(), "-o", "PIPE"}, "CGTRACE"},
      {{"record", small(), "-o", scratch("t.cgtrace"), "--emit", "PIPE"}, ".globl"},
      {{"export", small(), "--at", "end", "--view", "cfg", "-o", "PIPE"}, "</svg>"},
      {{"export", small(), "--at", "end", "--view", "cfg", "--format", "dot", "-o", "PIPE"},
       "digraph"},
      {{"reproduce", small(), "--before", "machine-cp", "-o", "PIPE"}, "# RUN: llc"},
  }));
  INFO(arguments.join(' ').toStdString());
  const QByteArray piped = throughPipe(arguments);
  CHECK(piped.contains(mark));
  const Result printed = cglens(QStringList(arguments).replaceInStrings("PIPE", "-"));
  CHECK(printed.status == 0);
  CHECK(printed.out.size() == piped.size()); // A reproducer names a temporary folder.
  CHECK(printed.out.contains(mark));
  CHECK(!QFileInfo::exists("-"));
}

TEST_CASE("an output that cannot be written fails before the recording starts") {
  // Recording this would end with the status 3.
  const QString crashing = example("crash-cannot-select-x86.ll");
  const QString nowhere = scratch("no/such/folder/out.svg");
  checkRefused({"record", crashing, "-o", nowhere}, {"cannot write", nowhere});
  checkRefused({"record", crashing, "-o", scratch("t.cgtrace"), "--emit", nowhere},
               {"cannot write", nowhere});
  checkRefused({"record", crashing, "-o", scratch("t.cgtrace"), "--emit", scratch("")},
               {"cannot write"});
  checkRefused({"export", crashing, "--at", "0", "--view", "cfg", "-o", nowhere},
               {"cannot write", nowhere});
  checkRefused({"reproduce", crashing, "--before", "x86-isel", "-o", nowhere},
               {"cannot write", nowhere});
  CHECK(QDir(scratch("")).entryList({"t.cgtrace*"}).isEmpty());
}

TEST_CASE("a trace overwrites only a trace or an empty file, unless it is forced") {
  const QString precious = writeFile("precious.s", "by hand");
  checkRefused({"record", small(), "-o", precious}, {"not a trace", "--force"});
  CHECK(readFile(precious) == "by hand");
  CHECK(cglens({"record", small(), "-o", precious, "--force"}).status == 0);
  CHECK(cglens({"record", small(), "-o", precious}).status == 0);
  CHECK(cglens({"record", small(), "-o", writeFile("empty", "")}).status == 0);
}

TEST_CASE("an output that is a link stays one") {
  const QString real = writeFile("real.s", "old");
  REQUIRE(QFile::link(real, scratch("link.s")));
  CHECK(
      cglens({"record", small(), "-o", scratch("t.cgtrace"), "--emit", scratch("link.s")}).status ==
      0);
  CHECK(readFile(real).contains(".globl"));
}

} // namespace cglens::test
