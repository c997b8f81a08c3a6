// A list of flags as the fields of a form, and back again.
#pragma once

#include <QStringList>

namespace cglens::app {

struct FlagChoice {
  QString triple;
  QString cpu;
  QString level; ///< With its dash: "-O2".
  QStringList others;
  bool cc1 = false; ///< They are for clang's compiler proper, which has other names for them.
};

FlagChoice splitFlags(const QStringList &flags, bool forClang);
QStringList joinFlags(const FlagChoice &choice, bool forClang);

} // namespace cglens::app
