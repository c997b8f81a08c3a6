// C of a chosen size and shape, made into IR with debug info.
#include "tests/benchmarks/measures.h"

#include "app/helpers/files.h"

namespace cglens::test {

namespace {

QString compiled(const QString &name, const QString &text, const QString &level = "-O1") {
  app::writeFile(scratch(name + ".c"), text.toUtf8());
  costOf({"clang-22", level, "-g", "-S", "-emit-llvm", scratch(name + ".c"), "-o",
          scratch(name + ".ll")});
  return scratch(name + ".ll");
}

QString branches(int count) {
  QString text;
  for (int index = 0; index < count; ++index)
    text += QString("  L%1: if (p[%2] > sum) { sum += use(sum); if (sum & 8) goto L%3; }\n")
                .arg(index)
                .arg(index % 61)
                .arg(std::min(count, index + 2 + index * 7 % 23));
  return text + QString("  L%1: return sum;\n").arg(count);
}

} // namespace

QString fiftyLines() { return "int use(int);\nint f(int *p, int sum) {\n" + branches(46) + "}\n"; }

QString manyBlocks(int count) {
  return compiled("blocks" + QString::number(count),
                  "int use(int);\nint f(int *p, int sum) {\n" + branches(count / 2) + "}\n");
}

QString longBlock(int statements) {
  QString text = "int f(volatile int *p, int a, int b) {\n";
  for (int index = 0; index < statements; ++index)
    text += QString("  a = (a ^ p[%1]) * b; b += a >> %2;\n").arg(index % 97).arg(1 + index % 5);
  return compiled("block" + QString::number(statements), text + "  return a + b;\n}\n");
}

QString hashRounds(int rounds) {
  QString text = "unsigned turn(unsigned v, int by) { return v << by | v >> (32 - by); }\n"
                 "void f(unsigned *h, const unsigned *in) {\n"
                 "  unsigned v0 = h[0], v1 = h[1], v2 = h[2], v3 = h[3], v4 = h[4], next;\n";
  for (int index = 0; index < rounds; ++index)
    text += QString("  next = v4 + in[%1] + %2u + turn(v0, 5) + (v3 ^ (v1 & (v2 ^ v3)));\n"
                    "  v4 = v3, v3 = v2, v2 = turn(v1, 30), v1 = v0, v0 = next;\n")
                .arg(index)
                .arg(static_cast<std::uint32_t>(index) * 2246822519U);
  return compiled("rounds" + QString::number(rounds),
                  text + "  h[0] += v0, h[1] += v1, h[2] += v2, h[3] += v3, h[4] += v4;\n}\n",
                  "-O2");
}

QString wideSwitch(int cases) {
  QString text =
      "int use(int, int);\nint f(int which, int a) {\n  int result = 0;\n  switch (which) {\n";
  for (int index = 0; index < cases; ++index)
    text += QString("  case %1: result = %2 ^ use(a + %2, %3); break;\n")
                .arg(3 * index)
                .arg(index)
                .arg(index % 89);
  return compiled("cases" + QString::number(cases), text + "  }\n  return result;\n}\n", "-O2");
}

QString tinyFunctions(int count) {
  QString text;
  for (int index = 0; index < count; ++index)
    text += QString("int f%1(int a, int b) { return b + %2 * a; }\n").arg(index).arg(index + 2);
  return compiled("tiny" + QString::number(count), text, "-O2");
}

} // namespace cglens::test
