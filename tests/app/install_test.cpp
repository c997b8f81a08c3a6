// cglens as it is installed, away from its build tree.
#include "tests/support/tools.h"
#include <QDir>
#include <QRegularExpression>

namespace cglens::test {

namespace {

constexpr auto BuildTree = CGLENS_GENERATED "/..";

QString succeed(const QString &program, const QStringList &arguments) {
  const Result result = run(program, arguments);
  INFO(program.toStdString() << ": " << result.err.toStdString());
  REQUIRE(result.status == 0);
  return result.out + result.err;
}

/// It is moved after it is installed, so nothing can depend on where it was put.
QString install(const QString &name, const QStringList &options = {}) {
  succeed("cmake", QStringList{"--install", BuildTree, "--prefix", scratch("staged")} + options);
  REQUIRE(QDir().rename(scratch("staged"), scratch(name)));
  return scratch(name) + '/';
}

} // namespace

TEST_CASE("an installed cglens records, lays out and draws with its own helpers") {
  const QString prefix = install("à moi");
  const QString program = prefix + "bin/cglens";
  const QStringList drawing{
      "export", prefix + "share/cglens/examples/inserter-select-diamond-sparc.ll",
      "--at",   "end",
      "--view", "cfg",
      "-o",     scratch("cfg.svg")};
  succeed(program, drawing);
  CHECK(readFile(scratch("cfg.svg")).contains("bb.0"));
  succeed(program, {"record", prefix + "share/cglens/lessons/2-glue-and-chains.cglesson", "-o",
                    scratch("t.cgtrace")});
  for (const QFileInfo &helper : QDir(prefix + "libexec/cglens").entryInfoList(QDir::Files))
    CHECK(!succeed("readelf", {"--dynamic", helper.filePath()})
               .contains(QDir(BuildTree).canonicalPath()));
  // What it takes to build a recorder is there.
  succeed("cmake", {"-S", prefix + "libexec/cglens/recorder-source", "-B", scratch("recorder"),
                    "-G", "Ninja", "-DCGLENS_LLVM=/usr/lib/llvm-22"});
  REQUIRE(QFile::remove(prefix + "libexec/cglens/cglens-layout"));
  checkRefusal(run(program, drawing), {"libexec/cglens/cglens-layout"});
}

TEST_CASE("without its recorder cglens opens traces and recorded lessons, and says what it lacks") {
  const QString prefix = install("viewer", {"--component", "viewer"});
  const QString program = prefix + "bin/cglens";
  for (const char *name : {"cglens", "cglens-layout", "cglens-import"})
    CHECK(!succeed("ldd", {prefix + "libexec/cglens/" + name}).contains("LLVM"));
  CHECK(succeed(program, {"steps", input("format-1.cgtrace")}).contains("sched.pick"));
  CHECK(succeed(program, {"steps", prefix + "share/cglens/lessons/5-select-diamond.cglesson"})
            .contains("edge.transfer"));
  CHECK(succeed(program, {"steps", input("fuzz/log/seed-llc")}).contains("prologepilog"));
  checkRefusal(run(program, {"steps", input("branching.ll")}), {"has no recorder"});
  checkRefusal(run(program, {"steps", writeFile("mine.cglesson",
                                                readFile(":/lessons/5-select-diamond.cglesson"))}),
               {"mine.cgtrace is not beside the lesson"});
}

TEST_CASE(
    "the Debian package has its dependencies, desktop entry, file types, manual and notices") {
  succeed("cpack", {"--config", QString(BuildTree) + "/CPackConfig.cmake", "-B", scratch("package"),
                    "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=gzip"});
  const QString package = QDir(scratch("package")).entryInfoList({"*.deb"}).value(0).filePath();
  const QString needs = succeed("dpkg-deb", {"--field", package, "Depends"});
  for (const char *name : {"libqt6widgets6", "libqt6svg6", "libgvc6", "libzstd1", "qt6-qpa-plugins",
                           "qt6-wayland", "clang-22"})
    CHECK(needs.contains(name));
  succeed("dpkg-deb", {"--extract", package, scratch("root")});
  const QString share = scratch("root/usr/share/");
  CHECK(succeed("desktop-file-validate", {share + "applications/cglens.desktop"}) == "");
  CHECK(readFile(share + "icons/hicolor/scalable/apps/cglens.svg").contains("<svg"));
  succeed("update-mime-database", {share + "mime"});
  CHECK(readFile(share + "mime/globs").contains("application/x-cglens-trace:*.cgtrace"));
  CHECK(readFile(share + "doc/cglens/licences/llvm-22.txt").contains("Apache"));
  CHECK(readFile(share + "doc/cglens/licences/graphviz.txt").contains("Eclipse"));

  const Result manual = run("groff", {"-man", "-ww", "-Tascii", "-P-cbou", "-rHY=0"},
                            run("gzip", {"-dc", share + "man/man1/cglens.1.gz"}).out);
  CHECK(manual.err == "");
  for (const auto &option :
       QRegularExpression(R"(--[a-z][a-z-]+)").globalMatch(cglens({"--help"}).out)) {
    INFO(option.captured().toStdString());
    CHECK(QString(manual.out).contains(option.captured()));
  }
}

} // namespace cglens::test
