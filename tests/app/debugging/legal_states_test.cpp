// What LLVM allows is no finding, and what it forbids is charged to the pass that did it.
#include "tests/support/tools.h"

namespace cglens::test {

TEST_CASE("probabilities that do not sum to one are a note, and leave the status 0") {
  const QString path = input("faults/probabilities-tail-call.c");
  const QJsonValue findings = cglensJson({"check", path, "--verify"})["findings"];
  CHECK(column(findings, "class") == QStringList{"note"});
  CHECK(findings[0]["summary"].toString().contains("37.5%"));
  CHECK(QString(cglens({"check", path}).out).endsWith("No findings, and 1 note.\n"));
}

TEST_CASE("a base register that a later pass defines is no finding") {
  CHECK(cglens({"check", input("faults/pic-base.ll"), "--verify"}).out == "No findings.\n");
}

TEST_CASE("a live-in that selection omits is charged to selection") {
  const QString path = input("faults/flag-output-goto.c");
  const Result verified = run("clang-22", {"-O2", "-S", path, "-o", "-", "-mllvm",
                                           "-verify-machineinstrs", "-fno-crash-diagnostics"});
  REQUIRE(verified.err.contains("# After Instruction Selection"));
  const QJsonValue finding = cglensJson({"check", path}, 1)["findings"][0];
  CHECK(finding["pass"] == "x86-isel");
  CHECK(finding["summary"].toString().contains("omits the live-in $eflags"));
}

TEST_CASE(
    "code that the verifier accepts has no findings, with delay slots or control flow of its own") {
  const QString target = GENERATE("wasm32", "spirv64", "mipsel-linux-gnu", "sparc-linux-gnu",
                                  "thumbv6m-none-eabi", "powerpc-linux-gnu", "i686-linux-gnu");
  const QString path = writeFile("walk.c", R"(
    extern int total;
    int visit(int, int, int);
    int walk(const int *p, int n, int k) {
      for (int i = 0; i < n; ++i)
        switch (p[i]) {
        case 0: k += visit(k, i, 7); break;
        case 1: k = visit(n, k, i) * 3; break;
        case 2: if (k > 9) return visit(1, k, n); break;
        case 3: total += k; break;
        default: while (k > n) k -= visit(i, i, k);
        }
      return k;
    })");
  INFO(target.toStdString());
  const QJsonValue findings =
      cglensJson({"check", path, "--verify", "--", "--target=" + target, "-O2",
                  target.startsWith("i686") ? "-fPIC" : "-S"})["findings"];
  CHECK(column(findings, "class").count("note") == findings.toArray().size());
}

} // namespace cglens::test
