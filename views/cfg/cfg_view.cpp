// The CFG view.
#include "views/registry.h"

#include "views/cfg/cfg_scene.h"
#include "views/cfg/code_answers.h"
#include "views/session.h"

namespace cglens::views {

namespace {

bool foldBlock(Session &session, const Thing &thing) {
  const auto *block = std::get_if<trace::BlockId>(&thing);
  if (block != nullptr)
    session.toggleFold(*block);
  return block != nullptr;
}

} // namespace

template <> ViewInfo describeView<View::Cfg>() {
  return {.name = "cfg",
          .title = "CFG",
          .place = Place::Upper,
          .subject = trace::Subject::Cfg,
          .make = cfgScene,
          .json = [](const replay::Cursor &cursor) { return codeJson(cursor, false); },
          .text = [](const replay::Cursor &cursor) { return codeText(cursor, false); },
          .leads = {Topic::Code},
          .accompanies = {Topic::Allocation, Topic::Variables},
          .open = foldBlock};
}

} // namespace cglens::views
