// Faults that tests/plugins/value_planter.cpp plants in tests/inputs/flow/checksum.c.
#pragma once

#include "tests/support/tools.h"

namespace cglens::test {

/// The program's IR at -O2 -g, for "x86_64" or "aarch64".
QString checksumFor(const QString &architecture);
QStringList plantFlags(const QString &kind, const QString &after, unsigned seed,
                       const QString &function = "mix");
/// What the program prints, when llc compiles it with those flags. Absent if nothing is planted, or
/// LLVM's verifier rejects it.
std::optional<QByteArray> outputWith(const QString &architecture, const QStringList &flags);

} // namespace cglens::test
