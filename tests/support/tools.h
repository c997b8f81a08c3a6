// Running cglens and LLVM's own tools from a test, and the inputs to run them on.
#pragma once

#include "engine/replay/cursor.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QStringList>

#include <catch2/catch.hpp>

template <> struct Catch::StringMaker<QString> {
  static std::string convert(const QString &text) {
    return '"' + text.left(2000).toStdString() + '"';
  }
};

namespace cglens::test {

struct Result {
  int status = 0; ///< -1 if a signal ended it.
  QByteArray out;
  QString err;
};

Result run(const QString &program, const QStringList &arguments, const QByteArray &piped = {});
/// With no display to be had.
Result cglens(const QStringList &arguments, const QByteArray &piped = {});
/// Under the limits that these options of `prlimit` set, as are its helpers.
Result cglensUnder(const QStringList &limits, const QStringList &arguments);
/// The status is 2, and the message has each of `mentions`.
void checkRefusal(const Result &result, const QStringList &mentions);
void checkRefused(const QStringList &arguments, const QStringList &mentions);
/// Adds --json, and requires that the command succeeds.
QJsonValue cglensJson(QStringList arguments);

/// The same, with another exit status.
QJsonValue cglensJson(QStringList arguments, int status);

/// A path in a folder that lasts as long as the test.
QString scratch(const QString &name);
QString writeFile(const QString &name, const QByteArray &contents);
QByteArray readFile(const QString &path);

QString example(const QString &name);
QString input(const QString &name);
/// The IR of an stb library at -O2 -g.
QString realCode(const QString &library);
/// The IR of a kernel for AMDGPU.
QString gpuKernel();
/// The three, for x86-64 and for AArch64.
std::vector<QString> librariesOnTwoTargets();
/// The flag that loads one of tests/plugins.
QString loadFlag(const QString &plugin);
/// The paths of the examples that match, less those on which LLVM crashes.
QStringList examples(const QStringList &patterns = {"*.ll", "*.mir"});
/// The flags of a RUN: line, read here without the product's parser.
QStringList runFlags(const QString &path);

/// Requires that the recording succeeds. That of real code may be an earlier test's.
std::shared_ptr<trace::Reader> record(const QString &path, const QStringList &flags = {});
/// Records `path` into a trace of that name, and gives its path.
QString recordAs(const QString &name, const QString &path, const QStringList &flags = {});
/// Runs the experiment on a saved trace, with LLVM's verifier on. Requires that it completes.
std::shared_ptr<const replay::Timeline> branch(const QString &parent,
                                               const trace::Experiment &experiment);
std::shared_ptr<trace::Reader> openTrace(const QString &path);
std::vector<std::shared_ptr<const replay::Timeline>>
timelines(const std::shared_ptr<trace::Reader> &trace);
/// Of the first function.
std::shared_ptr<const replay::Timeline> timelineOf(const QString &path,
                                                   const QStringList &flags = {});

/// The processes of that name that `parent` has started, and that have not ended.
std::vector<int> childrenOf(qint64 parent, const QByteArray &name);
bool isRunning(int process);

/// The values under `key` in an array of objects, or the array's own, as text.
QStringList column(const QJsonValue &array, const QString &key = {});

} // namespace cglens::test
