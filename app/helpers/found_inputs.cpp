#include "app/helpers/found_inputs.h"

#include "app/helpers/files.h"
#include "engine/input/crash_script.h"
#include "engine/input/source_file.h"
#include "engine/logs/log_import.h"

#include <QDir>

namespace cglens::app {

/// Empty if the file cannot be read. Recording it will say why.
static std::string startOf(const QString &input) try {
  std::string start;
  input::FileStream(nativePath(rereadable(input))).readInto(start, logs::Glance);
  return start;
} catch (const input::Unreadable &) {
  return {};
}

static bool isNamedAsCode(const QString &input) {
  return trace::namedLanguage(input.toStdString()).has_value();
}

RecordOptions withCrashScriptRead(RecordOptions options) {
  if (options.experiment || isNamedAsCode(options.input) || isStream(options.input))
    return options;
  const std::optional<input::CrashScript> script =
      input::crashScriptOf(input::sourceFrom({}, startOf(options.input)).text);
  if (!script)
    return options;
  const QString source = options.input.left(options.input.lastIndexOf('/') + 1) +
                         nameFromBytes(script->source.c_str());
  if (std::error_code unknown; !std::filesystem::is_regular_file(nativePath(source), unknown))
    throw UserError(options.input + " is clang's script for " +
                    QString::fromStdString(script->source) + ", which is not beside it");
  QStringList flags;
  std::ranges::transform(script->flags, std::back_inserter(flags), &QString::fromStdString);
  options.input = source;
  options.flags = flags + options.flags;
  options.flagsFromFile = true;
  return options;
}

QString projectAbove(const QString &input) {
  if (!trace::usesClang(trace::languageByName(input.toStdString())))
    return {};
  QDir folder = QFileInfo(input).absoluteDir();
  do {
    for (const char *name : {"compile_commands.json", "build/compile_commands.json"})
      if (QFileInfo(folder.filePath(name)).isFile())
        return folder.filePath(name);
  } while (folder.cdUp());
  return {};
}

bool namesLog(const QString &input) {
  return !isNamedAsCode(input) && logs::isLog(input.toStdString(), startOf(input));
}

} // namespace cglens::app
