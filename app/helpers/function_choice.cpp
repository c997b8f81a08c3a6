#include "app/helpers/function_choice.h"

#include "app/helpers/files.h"
#include "engine/trace/unknown_name.h"

namespace cglens::app {

const trace::FunctionEntry &findFunction(const trace::Reader &trace, const QString &name) {
  const std::string wanted = name.toStdString();
  std::vector<std::string> names;
  for (const trace::FunctionEntry &function : trace.functions()) {
    if (function.info.name != wanted && function.info.demangled != wanted)
      names.push_back(function.info.demangled);
    else if (function.storedBytes == 0)
      throw UserError("the trace holds no steps of '" + name + "'");
    else
      return function;
  }
  throw UserError(QString::fromStdString(unknownName("function", wanted, std::move(names))));
}

} // namespace cglens::app
