#include "views/frame/slot_details.h"

#include "engine/analysis/frame/slot_accesses.h"
#include "engine/analysis/narration/wording.h"
#include "engine/analysis/registers/range_index.h"

namespace cglens::views {

void describeSlot(Article &article, const replay::Cursor &cursor, FrameSlot slot) {
  constexpr std::size_t MostRows = 60;
  const replay::Timeline &timeline = cursor.timeline();
  const replay::State &state = cursor.state();
  const analysis::FrameState frame = analysis::frameOf(timeline, state);
  const analysis::SlotState *found = frame.find(slot.number);
  if (found == nullptr)
    return article.aside("This slot does not exist at this step.");
  const trace::FrameObject &object = found->object;
  article.title(qt(analysis::nameOfSlot(slot.number) + " · " + std::string(nameOf(found->role))));
  article.fact("Holds", qt(object.saved != 0 ? cursor.names().physicalRegister(object.saved)
                                             : analysis::listed(found->names, 12)));
  article.fact("Size",
               qt(analysis::counted(object.size, "byte") + (object.scalable ? " × vscale" : "")));
  article.fact("Alignment", QString::number(object.alignment));
  if (object.offset && !object.elsewhere)
    article.fact("Offset", qt(analysis::spellOffset(*object.offset, object.scalableOffset)));

  const analysis::RangeIndex &index = timeline.derived<analysis::RangeIndex>();
  if (!found->spills.empty())
    article.section("Spilled here");
  for (const auto &[step, reg] :
       std::span(found->spills).first(std::min(found->spills.size(), MostRows)))
    article.link(qt(timeline.pass(step).spelling()), step, qt(index.labelOf(reg)),
                 step == cursor.index());

  const std::vector<trace::InstructionId> accesses =
      accessesOf(timeline, state, frame)[slot.number];
  article.section(accesses.empty() ? "No instruction names it" : "Named by");
  for (const trace::InstructionId id :
       std::span(accesses).first(std::min(accesses.size(), MostRows)))
    article.link(qt(state[id].opcode), id, "in " + qt(cursor.names().block(state.blockOf(id))));
  if (accesses.size() > MostRows)
    article.aside(QString("And %1 more.").arg(accesses.size() - MostRows));
}

} // namespace cglens::views
