// Past each limit in docs/limits.md, cglens refuses within a cap on its memory and CPU time.
#include "app/helpers/files.h"
#include "engine/trace/storage/packing.h"
#include "engine/trace/writer.h"
#include "tests/support/tools.h"
#include <QFileInfo>
#include <zlib.h>

namespace cglens::test {

namespace {

using trace::FrameKind;

Result capped(const QStringList &arguments, int megabytes = 1024) {
  return cglensUnder(
      {QString("--data=%1").arg(qint64{megabytes} << 20U), "--cpu=60", "--stack=8388608"},
      arguments);
}

/// A trace of one function, with this as its steps.
QString traceWith(const std::string &frames) {
  const QString path = scratch("made.cgtrace");
  trace::Writer writer(app::nativePath(path));
  writer.add(trace::FunctionInfo{"f", "f", true});
  writer.close({});
  return writeFile("made.cgtrace", readFile(path) + QByteArray::fromStdString(frames));
}

std::string frameOf(FrameKind kind, const std::string &content) {
  return trace::encodeFrame(kind, trace::FunctionId(0), content);
}

} // namespace

TEST_CASE("an input past the limit is refused before it is read") {
  const QString path = writeFile("huge.ll", {});
  REQUIRE(QFile::resize(path, qint64{20} << 30U));
  checkRefusal(capped({"steps", path}), {"huge.ll", "limit of 512 MiB"});
  checkRefusal(capped({"record", writeFile("huge.cglesson", QByteArray(2 << 20, '#')), "-o",
                       scratch("t.cgtrace")}),
               {"1 MiB"});
  QFile::remove(path);
}

TEST_CASE("an input that never ends is refused at the limit") {
  checkRefusal(capped({"steps", "/dev/zero"}), {"limit of 512 MiB"});
}

TEST_CASE("a frame that would decompress past the limit is refused") {
  const std::string large = frameOf(FrameKind::Input, std::string(std::size_t{65} << 20U, '\0'));
  std::array<std::uint32_t, 4> header{};
  std::memcpy(header.data(), large.data(), sizeof header);
  header[0] = static_cast<std::uint32_t>(FrameKind::Function);
  header[3] = static_cast<std::uint32_t>(
      crc32(0, reinterpret_cast<const Bytef *>(header.data()), 3 * sizeof(std::uint32_t)));
  const std::string frame =
      std::string(reinterpret_cast<const char *>(header.data()), sizeof header) +
      large.substr(sizeof header);
  checkRefusal(capped({"steps", traceWith(frame)}, 60), {"limit of 64 MiB"});
}

TEST_CASE("a small trace that stands for more memory than the limit is refused") {
  // Each of these instructions is one byte of MessagePack.
  const std::string none = trace::packed(
      trace::FunctionRecord(trace::Step{.code = trace::CodeDelta{.instructions = {{}}}}));
  REQUIRE(none.ends_with("\x91\x90"));
  const std::string many = none.substr(0, none.size() - 2) +
                           std::string("\xDD\x00\xF0\x00\x00", 5) + std::string(0xF00000, '\x90');
  const QString path = traceWith(frameOf(FrameKind::Function, many));
  CHECK(QFileInfo(path).size() < 20'000);
  checkRefusal(capped({"steps", path}), {"limit of 2048 MiB"});
}

TEST_CASE("what is nested past the limit is refused") {
  checkRefusal(
      capped({"steps", traceWith(frameOf(FrameKind::Function, std::string(100'000, '\x91')))}),
      {"deeper than the limit of 32"});
  std::string scopes;
  for (std::size_t index = 0; index <= 4096; ++index)
    scopes += trace::packed(trace::FunctionRecord(
        trace::Scope{.parent = index == 0 ? trace::ScopeId() : trace::ScopeId(index - 1)}));
  checkRefusal(capped({"steps", traceWith(frameOf(FrameKind::Function, scopes))}),
               {"limit of 4096"});
  checkRefusal(
      capped({"steps", writeFile("deep.ll", "@g = external global " + QByteArray(1'000'000, '{'))}),
      {"nested too deeply"});
}

TEST_CASE("a graph past the limit is refused, and a part of it is drawn") {
  QByteArray code = "define void @f() {\nbr label %b0\n";
  constexpr int Blocks = 20'001;
  for (int block = 0; block < Blocks; ++block)
    code += QString("b%1: br label %b%2\n").arg(block).arg(block + 1).toUtf8();
  const QString trace =
      recordAs("long.cgtrace",
               writeFile("long.ll", code + QString("b%1: ret void\n}\n").arg(Blocks).toUtf8()),
               {"-O0", "-stop-after=pre-isel-intrinsic-lowering"});
  const QStringList command{"export", trace, "--at", "0",
                            "--view", "cfg", "-o",   scratch("long.svg")};
  checkRefusal(capped(command), {"limit of 20000 boxes"});
  CHECK(capped(command + QStringList{"--around", "20"}).status == 0);
}

TEST_CASE("a recording stops at its time limit, and keeps the steps so far") {
  const Result result = capped({"record", realCode("stb_image"), "-o", scratch("t.cgtrace"),
                                "--time-limit", "1", "--", "-verify-machineinstrs"},
                               4096);
  CHECK(result.status == 3);
  CHECK(result.err.contains("limit of 1 s; --time-limit"));
  CHECK(openTrace(scratch("t.cgtrace"))->outcome().value().ending == trace::Ending::Crashed);
}

TEST_CASE("a C file that keeps clang busy is refused at the time limit") {
  checkRefusal(capped({"steps", input("catch2.cpp"), "--timeout", "1", "--", "-O2"}, 4096),
               {"has run for over 1 s"});
}

} // namespace cglens::test
