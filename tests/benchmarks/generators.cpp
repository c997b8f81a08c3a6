// C of a chosen size and shape, made into IR with debug info.
#include "tests/benchmarks/measures.h"

#include "app/helpers/files.h"

namespace cglens::test {

namespace {

QString compiled(const QString &name, const QString &text) {
  app::writeFile(scratch(name + ".c"), text.toUtf8());
  costOf({"clang-22", "-O1", "-g", "-S", "-emit-llvm", scratch(name + ".c"), "-o",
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

QString manyFunctions(int count) {
  QString text = "int use(int);\n";
  for (int index = 0; index < count; ++index)
    text += QString("int f%1(int *p, int sum) {\n").arg(index) + branches(8) + "}\n";
  return compiled("functions" + QString::number(count), text);
}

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

} // namespace cglens::test
