// How every answer in JSON names a variable.
#pragma once

#include "engine/analysis/variables/range_words.h"
#include "views/answers/json.h"

#include <QJsonObject>

namespace cglens::views {

inline QJsonObject variableJson(const trace::FunctionTrace &function, trace::VariableId id) {
  const trace::Variable &variable = function.variables[id.index()];
  return {{"id", json(id)},
          {"name", json(variable.name)},
          {"origin", json(analysis::originOf(function, variable))}};
}

} // namespace cglens::views
