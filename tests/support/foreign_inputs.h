// IR as other compilers write it, and code that takes LLVM off its usual paths.
#pragma once

#include <QStringList>
#include <vector>

namespace cglens::test {

struct ForeignInput {
  QString path;
  QStringList flags;
  /// What llc's last print of the code must hold, for the input to be the test that it claims to
  /// be.
  QString shows;
};

/// Compiles tests/inputs/constructs.cpp or basket.rs into the scratch file `name`, a .ll or a .bc.
QString compileWith(const QString &compiler, const QString &name, const QStringList &flags = {});

std::vector<ForeignInput> foreignInputs();

} // namespace cglens::test
