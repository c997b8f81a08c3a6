// Why an edge of a scheduling graph is there, and what a hazard is on.
#include "tests/support/tools.h"

namespace cglens::test {
namespace {

/// Those of the first region of the machine scheduler.
QJsonArray edgesOf(const QByteArray &body, const QStringList &flags) {
  const QString path = writeFile("edges.ll", "define void @f(ptr %p, ptr %q, i64 %x) nounwind {\n" +
                                                 body + "  ret void\n}\n");
  QJsonArray edges;
  for (const QJsonValue unit :
       cglensJson(QStringList{"show", path, "--at", "machine-scheduler/sched.build", "--view",
                              "schedule", "--"} +
                  flags)["units"]
           .toArray())
    for (const QJsonValue edge : unit["preds"].toArray())
      if (edge["kind"] != "data")
        edges << edge;
  return edges;
}

} // namespace

TEST_CASE("a memory edge names its two accesses, and what was known of them") {
  static constexpr auto Plain = "  store i64 %x, ptr %p\n  store i64 1, ptr %q\n";
  const auto [body, flags, tie] =
      GENERATE(std::tuple{Plain, "-mtriple=aarch64 -enable-aa-sched-mi=true", "may-alias"},
               std::tuple{Plain, "-mtriple=aarch64 -enable-aa-sched-mi=false", "no-analysis"},
               std::tuple{"  store volatile i64 %x, ptr %p\n  store i64 1, ptr %q\n",
                          "-mtriple=riscv64", "ordered"});
  const QJsonArray edges = edgesOf(body, QString(flags).split(' '));
  REQUIRE(edges.size() == 1);
  CHECK(edges[0]["memory"].toString() == tie);
  CHECK((edges[0]["summary"].toString().contains("into %ir.p") &&
         edges[0]["summary"].toString().contains("into %ir.q")));
}

TEST_CASE("a cluster edge names its mutation, and goes when llc's flag turns that off") {
  constexpr auto Loads = "  %a = load i64, ptr %p\n  %next = getelementptr i64, ptr %p, i64 1\n  "
                         "%b = load i64, ptr %next\n"
                         "  %product = mul i64 %a, %b\n  store i64 %product, ptr %q\n";
  CHECK(column(edgesOf(Loads, {"-mtriple=aarch64"}), "mutation").contains("LoadClusterMutation"));
  CHECK(!column(edgesOf(Loads, {"-mtriple=aarch64", "-misched-cluster=false"}), "mutation")
             .contains("LoadClusterMutation"));
}

TEST_CASE("a hazard names the resource that llvm-mca finds busy") {
  const QString path = writeFile(
      "divisions.ll",
      "define i32 @f(i32 %a, i32 %b, i32 %c, i32 %d) {\n  %x = sdiv i32 %a, %b\n  %y = sdiv i32 "
      "%c, %d\n"
      "  %z = sdiv i32 %b, %c\n  %s = xor i32 %x, %y\n  %r = xor i32 %s, %z\n  ret i32 %r\n}\n");
  QStringList resources;
  for (const QJsonValue pick : cglensJson({"steps", path, "--kind", "sched.pick", "--",
                                           "-mtriple=riscv64", "-mcpu=sifive-u74"})["steps"]
                                   .toArray())
    resources << column(pick["pending"], "resource");
  const QByteArray model =
      run("llvm-mca-22", {"-mtriple=riscv64", "-mcpu=sifive-u74"}, "divw a0, a1, a2\n").out;
  resources.removeAll("");
  resources.removeAll("issue width");
  REQUIRE(!resources.isEmpty());
  for (const QString &resource : resources)
    CHECK(model.contains(resource.toUtf8()));
}

} // namespace cglens::test
