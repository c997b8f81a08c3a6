#include "app/helpers/function_choice.h"

#include "app/helpers/files.h"
#include "engine/trace/unknown_name.h"

namespace cglens::app {

const trace::FunctionEntry &findFunction(const trace::Reader &trace, const QString &name) {
  const std::string wanted = name.toStdString();
  std::vector<std::string> names;
  QStringList namesakes; // Such as a class's destructors, or the instances of a generic in Rust.
  const trace::FunctionEntry *found = nullptr;
  for (const trace::FunctionEntry &function : trace.functions()) {
    names.push_back(function.info.demangled);
    if (function.info.name != wanted && function.info.demangled != wanted)
      continue;
    found = &function;
    if (function.info.name == wanted) {
      namesakes.clear();
      break;
    }
    namesakes << QString::fromStdString(function.info.name);
  }
  if (found == nullptr)
    throw UserError(QString::fromStdString(unknownName("function", wanted, std::move(names))));
  if (namesakes.size() > 1)
    throw UserError("several functions are called '" + name + "'; give one of " +
                    namesakes.mid(0, 10).join(", ") + (namesakes.size() > 10 ? ", …" : ""));
  if (found->storedBytes == 0)
    throw UserError("the trace holds no steps of '" + name + "'");
  return *found;
}

} // namespace cglens::app
