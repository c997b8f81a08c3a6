#include "tests/support/tools.h"

#include "app/helpers/files.h"
#include "app/helpers/recorder_job.h"

#include <QDir>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>

namespace cglens::test {

Result run(const QString &program, const QStringList &arguments, const QByteArray &piped) {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char *name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
    environment.remove(name);
  environment.insert("LLVM_DISABLE_SYMBOLIZATION", "1");
  QProcess process;
  process.setProcessEnvironment(environment);
  process.start(program, arguments);
  process.write(piped);
  process.closeWriteChannel();
  REQUIRE(process.waitForFinished(-1));
  return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
          process.readAllStandardOutput(), QString::fromUtf8(process.readAllStandardError())};
}

Result cglens(const QStringList &arguments, const QByteArray &piped) {
  return run(app::helperPath("cglens"), arguments, piped);
}

Result cglensUnder(const QStringList &limits, const QStringList &arguments) {
  return run("prlimit", limits + QStringList{app::helperPath("cglens")} + arguments);
}

void checkRefusal(const Result &result, const QStringList &mentions) {
  INFO(result.err.left(2000).toStdString());
  CHECK(result.status == 2);
  CHECK(result.out.isEmpty());
  for (const QString &mention : mentions)
    CHECK(result.err.contains(mention));
}

void checkRefused(const QStringList &arguments, const QStringList &mentions) {
  INFO(arguments.join(' ').toStdString());
  checkRefusal(cglens(arguments), mentions);
}

QJsonValue cglensJson(QStringList arguments) { return cglensJson(std::move(arguments), 0); }

QJsonValue cglensJson(QStringList arguments, int status) {
  arguments.insert(1, "--json");
  const Result result = cglens(arguments);
  INFO(result.err.toStdString());
  REQUIRE(result.status == status);
  const QJsonDocument document = QJsonDocument::fromJson(result.out);
  REQUIRE(document.isObject());
  return document.object();
}

QString scratch(const QString &name) {
  static const QTemporaryDir Folder;
  return Folder.filePath(name);
}

QString writeFile(const QString &name, const QByteArray &contents) {
  QFile file(scratch(name));
  REQUIRE(file.open(QIODevice::WriteOnly));
  file.write(contents);
  return file.fileName();
}

QByteArray readFile(const QString &path) {
  QFile file(path);
  INFO(path.toStdString());
  REQUIRE(file.open(QIODevice::ReadOnly));
  return file.readAll();
}

QString example(const QString &name) { return CGLENS_SOURCE "/resources/examples/" + name; }
QString input(const QString &name) { return CGLENS_SOURCE "/tests/inputs/" + name; }
QString realCode(const QString &library) { return CGLENS_GENERATED "/" + library + ".ll"; }

QString gpuKernel() {
  QString ir = scratch("kernel.ll");
  REQUIRE(run("clang-22", {"--target=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-nogpulib", "-O2", "-S",
                           "-emit-llvm", input("selection/kernel.cl"), "-o", ir})
              .status == 0);
  return ir;
}

std::vector<QString> librariesOnTwoTargets() {
  return {"stb_image",         "stb_truetype",         "stb_vorbis",
          "stb_image-aarch64", "stb_truetype-aarch64", "stb_vorbis-aarch64"};
}

QString loadFlag(const QString &plugin) { return "-load=" CGLENS_GENERATED "/" + plugin + ".so"; }

QStringList examples(const QStringList &patterns) {
  QStringList paths;
  for (const QString &name : QDir(example({})).entryList(patterns, QDir::Files))
    if (!name.startsWith("crash-"))
      paths << example(name);
  REQUIRE(!paths.isEmpty());
  return paths;
}

QStringList runFlags(const QString &path) {
  QStringList words = QString(readFile(path))
                          .section("RUN:", 1)
                          .section('\n', 0, 0)
                          .split(' ', Qt::SkipEmptyParts)
                          .mid(1);
  words.removeAll("%s");
  return words;
}

std::shared_ptr<trace::Reader> openTrace(const QString &path) {
  return std::make_shared<trace::Reader>(app::nativePath(path));
}

QString recordAs(const QString &name, const QString &path, const QStringList &flags) {
  const QString trace = scratch(name);
  QFile::remove(trace);
  const Result result = cglens(QStringList{"record", path, "-o", trace, "--"} + flags);
  INFO(result.err.toStdString());
  REQUIRE(result.status == 0);
  return trace;
}

// Many tests read the plain recordings of the libraries, so those are kept beside their IR.
std::shared_ptr<trace::Reader> record(const QString &path, const QStringList &flags) {
  if (!path.startsWith(CGLENS_GENERATED "/") || (!flags.isEmpty() && flags != QStringList{"-O2"}))
    return openTrace(recordAs("recorded.cgtrace", path, flags));
  const QString kept = path + flags.join("") + ".cgtrace";
  const auto timeOf = [](const QString &file) { return QFileInfo(file).lastModified(); };
  if (!QFile::exists(kept) ||
      timeOf(kept) < std::max(timeOf(path), timeOf(app::recorderPath({})))) {
    const QString own = kept + QString::number(QCoreApplication::applicationPid());
    REQUIRE(QFile::copy(recordAs("recorded.cgtrace", path, flags), own));
    std::filesystem::rename(app::nativePath(own), app::nativePath(kept));
  }
  return openTrace(kept);
}

std::shared_ptr<const replay::Timeline> branch(const QString &parent,
                                               const trace::Experiment &experiment) {
  app::RecorderJob job({.input = parent, .verify = true, .timeout = 20, .experiment = experiment},
                       app::RecorderJob::Messages::Keep);
  job.wait();
  INFO(job.messages().toStdString());
  REQUIRE(job.result() == app::JobResult::Done);
  return timelines(openTrace(job.tracePath())).at(0);
}

std::vector<std::shared_ptr<const replay::Timeline>>
timelines(const std::shared_ptr<trace::Reader> &trace) {
  std::vector<std::shared_ptr<const replay::Timeline>> all;
  for (const trace::FunctionEntry &function : trace->functions())
    if (function.storedBytes > 0)
      all.push_back(std::make_shared<replay::Timeline>(trace, function.id));
  return all;
}

std::shared_ptr<const replay::Timeline> timelineOf(const QString &path, const QStringList &flags) {
  return std::make_shared<replay::Timeline>(record(path, flags), trace::FunctionId(0));
}

/// Empty once the process is gone.
static QByteArray procFile(qint64 process, const QString &name) {
  QFile file(QString("/proc/%1/").arg(process) + name);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

bool isRunning(int process) { return procFile(process, "status").contains("VmRSS"); }

std::vector<int> childrenOf(qint64 parent, const QByteArray &name) {
  std::vector<int> found;
  for (const QString &thread :
       QDir(QString("/proc/%1/task").arg(parent)).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
    for (const QByteArray &child : procFile(parent, "task/" + thread + "/children").split(' '))
      if (procFile(child.toInt(), "comm").trimmed() == name && isRunning(child.toInt()))
        found.push_back(child.toInt());
  return found;
}

QStringList column(const QJsonValue &array, const QString &key) {
  QStringList values;
  for (const QJsonValue element : array.toArray())
    values << (key.isEmpty() ? element : element[key]).toVariant().toString();
  return values;
}

} // namespace cglens::test
