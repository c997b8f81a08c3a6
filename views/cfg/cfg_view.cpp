// The CFG view.
#include "views/registry.h"

#include "views/cfg/cfg_scene.h"
#include "views/cfg/code_answers.h"
#include "views/session.h"

namespace cglens::views {

namespace {

bool fold(Session &session, const Thing &thing) {
  const auto *block = std::get_if<trace::BlockId>(&thing);
  const auto *loop = std::get_if<LoopId>(&thing);
  if (block != nullptr)
    session.toggleFold(*block);
  if (loop != nullptr)
    session.toggleFold(*loop);
  return block != nullptr || loop != nullptr;
}

} // namespace

template <> ViewInfo describeView<View::Cfg>() {
  return {.name = "cfg",
          .title = "CFG",
          .place = Place::First,
          .subject = trace::Subject::Cfg,
          .make = cfgScene,
          .json = [](const replay::Cursor &cursor) { return codeJson(cursor, false); },
          .text = [](const replay::Cursor &cursor) { return codeText(cursor, false); },
          .leads = {Topic::Code},
          .accompanies = {Topic::Ranges, Topic::Allocation, Topic::Variables},
          .open = fold};
}

} // namespace cglens::views
