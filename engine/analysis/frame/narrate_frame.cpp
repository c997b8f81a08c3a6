// Words for the steps that build a frame.
#include "engine/analysis/frame/frame_state.h"
#include "engine/analysis/narration/code_words.h"
#include "engine/analysis/narration/narration.h"

namespace cglens::analysis {
namespace {

namespace event = trace::event;
using fmt::format;
using replay::Cursor;

/// " It adds PUSH64r ×2.", or nothing.
std::string editsOf(const Cursor &cursor) {
  const std::vector<std::string> clauses = instructionClauses(cursor);
  return clauses.empty() ? "" : format(" It {}.", sequence(clauses));
}

std::string blocksOf(const Cursor &cursor, const std::vector<trace::BlockId> &blocks) {
  std::vector<std::string> names;
  names.reserve(blocks.size());
  for (const trace::BlockId block : blocks)
    names.push_back(nameOf(cursor, block));
  return listed(names);
}

std::string nameOf(const Tenant &tenant) {
  return tenant.names.empty() ? nameOfSlot(tenant.number) : listed(tenant.names, 2);
}

} // namespace

template <> Narration narrate(const Cursor &cursor, const event::FrameMerge &merge) {
  constexpr std::size_t MostTold = 2;
  constexpr std::size_t MostRows = 20;
  const FrameState frame = frameOf(cursor.timeline(), cursor.state());
  Narration told{"Renumber stack slots", "The stack slots get new numbers, and none is shared.",
                 "Objects that are never live at the same time can lie in the same bytes."};
  std::vector<std::string> clauses;
  std::int64_t saved = 0;
  for (const event::SlotSharing &one : merge.slots) {
    const SlotState *slot = frame.find(one.into);
    if (slot == nullptr || one.from.size() < 2)
      continue;
    std::vector<std::string> names;
    for (const Tenant &tenant : slot->tenants) {
      names.push_back(nameOf(tenant));
      saved += tenant.size;
    }
    saved -= slot->object.size;
    clauses.push_back(
        format("{} share one slot of {}", listed(names), counted(slot->object.size, "byte")));
    if (told.details.size() < MostRows)
      told.details.push_back({nameOfSlot(one.into), listed(names, 12)});
  }
  if (!clauses.empty()) {
    told.title = "Share " + counted(clauses.size(), "stack slot");
    told.summary =
        format("{}. That saves {}.",
               clauses.size() <= MostTold
                   ? sequence(clauses)
                   : format("{} slots are each shared by several objects", clauses.size()),
               counted(saved, "byte"));
  }
  told.summary += editsOf(cursor);
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::FrameSave &save) {
  const FrameState frame = frameOf(cursor.timeline(), cursor.state());
  std::vector<std::string> names;
  names.reserve(save.registers.size());
  for (const trace::PhysicalRegister reg : save.registers)
    names.push_back(cursor.names().physicalRegister(reg));
  const std::string where =
      frame.facts.savePoints.empty()
          ? ""
          : format(" Shrink-wrapping has put the saves in {}{}.",
                   blocksOf(cursor, frame.facts.savePoints),
                   frame.facts.restorePoints.empty()
                       ? ""
                       : ", and the restores in " + blocksOf(cursor, frame.facts.restorePoints));
  return {
      "Save " + counted(names.size(), "register"),
      format("The function must give {} back as it found {}.{}{}", listed(names, 8),
             names.size() == 1 ? "it" : "them", where, editsOf(cursor)),
      "A function saves each callee-saved register that it writes, and the return address if it "
      "makes a call."};
}

template <> Narration narrate(const Cursor &cursor, const event::FrameLayout &layout) {
  const FrameState frame = frameOf(cursor.timeline(), cursor.state());
  std::map<std::string_view, std::int64_t> bytes;
  for (const SlotState &slot : frame.slots)
    if (!slot.object.elsewhere && !slot.object.scalable && slot.object.size > 0)
      bytes[nameOf(slot.role)] += slot.object.size;
  for (const FrameArea &area : frame.areas)
    bytes[nameOf(area.kind)] += area.size;
  Narration told{"Lay out the frame",
                 format("The frame is laid out, with a size of {}.{}", counted(layout.size, "byte"),
                        editsOf(cursor)),
                 "Each object gets its offset from the stack pointer at the function's entry. The "
                 "prologue may yet round the size up, or leave a red zone out of it."};
  for (const auto &[name, size] : bytes)
    told.details.push_back({capitalized(std::string(name)), counted(size, "byte")});
  return told;
}

template <> Narration narrate(const Cursor &cursor, const event::FramePrologue &prologue) {
  const FrameState frame = frameOf(cursor.timeline(), cursor.state());
  return {"Prologue in " + nameOf(cursor, prologue.block),
          format("The target writes the prologue in {}{}, for a frame of {}.{}",
                 nameOf(cursor, prologue.block),
                 std::ranges::count(frame.facts.savePoints, prologue.block) > 0
                     ? ", where shrink-wrapping has put it"
                     : "",
                 counted(frame.facts.size.value_or(0), "byte"), editsOf(cursor)),
          "It moves the stack pointer, sets up a frame pointer if one is needed, and says how to "
          "unwind."};
}

template <> Narration narrate(const Cursor &cursor, const event::FrameEpilogue &epilogue) {
  return {"Epilogue in " + nameOf(cursor, epilogue.block),
          format("The target writes an epilogue in {}.{}", nameOf(cursor, epilogue.block),
                 editsOf(cursor)),
          "It undoes the prologue."};
}

template <> Narration narrate(const Cursor &cursor, const event::FrameReplace &) {
  return {"Replace frame indices",
          "Each frame index becomes a register and an offset, and the markers round each call "
          "become code or go." +
              editsOf(cursor)};
}

} // namespace cglens::analysis
