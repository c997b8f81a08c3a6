#include "app/window/files/flag_choice.h"

#include "targets/target.h"
#include "views/thing.h"

#include <QRegularExpression>

namespace cglens::app {
namespace {

QString cpuFlag(bool forClang, const QString &triple) {
  return forClang ? views::qt(targets::targetOf(triple.toStdString()).clangCpuFlag) : "-mcpu=";
}

/// Takes the flag out of `flags`, and returns its last value.
QString take(QStringList &flags, const QString &name) {
  QString value;
  const QRegularExpression pattern("^--?(?:" + name + ")(?:=(.*))?$");
  for (qsizetype at = 0; at < flags.size();) {
    const QRegularExpressionMatch match = pattern.match(flags[at]);
    if (!match.hasMatch()) {
      ++at;
      continue;
    }
    flags.removeAt(at);
    value = match.hasCaptured(1) || at == flags.size() ? match.captured(1) : flags.takeAt(at);
  }
  return value;
}

} // namespace

FlagChoice splitFlags(const QStringList &flags, bool forClang) {
  FlagChoice choice{.others = flags};
  const bool cc1 = choice.others.removeAll("-cc1") > 0;
  choice.cc1 = cc1;
  choice.triple = take(choice.others, cc1 ? "triple" : forClang ? "target" : "mtriple");
  const QString triple =
      choice.triple.isEmpty() ? QSysInfo::currentCpuArchitecture() : choice.triple;
  choice.cpu =
      take(choice.others, cc1 ? "target-cpu" : cpuFlag(forClang, triple).mid(1).chopped(1));
  const QRegularExpression level("^-O[0-3sz]$");
  choice.others.removeIf([&](const QString &flag) {
    const bool isLevel = flag.contains(level);
    choice.level = isLevel ? flag : choice.level;
    return isLevel;
  });
  return choice;
}

QStringList joinFlags(const FlagChoice &choice, bool forClang) {
  QStringList flags(choice.cc1 ? 1 : 0, "-cc1");
  if (!choice.triple.isEmpty() && choice.cc1)
    flags << "-triple" << choice.triple;
  else if (!choice.triple.isEmpty())
    flags << (forClang ? "--target=" : "-mtriple=") + choice.triple;
  if (!choice.cpu.isEmpty() && choice.cc1)
    flags << "-target-cpu" << choice.cpu;
  else if (!choice.cpu.isEmpty())
    flags << cpuFlag(forClang,
                     choice.triple.isEmpty() ? QSysInfo::currentCpuArchitecture() : choice.triple) +
                 choice.cpu;
  if (!choice.level.isEmpty())
    flags << choice.level;
  return flags + choice.others;
}

} // namespace cglens::app
