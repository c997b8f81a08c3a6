#include "views/frame/frame_scene.h"

#include "engine/analysis/narration/code_words.h"
#include "views/canvas/code_style.h"
#include "views/frame/frame_sheet.h"
#include "views/frame/passing_words.h"

namespace cglens::views {
namespace {

using analysis::FrameArea;
using analysis::SlotState;
using Role = SlotState::Role;

QColor Theme::*colourOf(Role role) {
  constexpr std::array Colours{&Theme::blue,   &Theme::blue, &Theme::amber,
                               &Theme::violet, &Theme::pink, &Theme::green,
                               &Theme::green,  &Theme::blue, &Theme::red};
  return Colours.at(static_cast<std::size_t>(role));
}

/// `left` gives way to `right`, which is faint.
Line spread(QString left, const QString &right, Tone tone) {
  const qsizetype room = FrameSheet::Columns - right.size() - 1;
  const QString whole = left + "\n" + right.simplified();
  if (left.size() > room)
    left = left.left(room - 1) + "…";
  return {.text = left.leftJustified(room + 1) + right,
          .tone = tone,
          .whole = whole.trimmed(),
          .accents = {{room + 1, FrameSheet::Columns, Ink::Aside}}};
}

QString sized(std::string_view what, std::int64_t bytes, bool scalable = false) {
  return qt(fmt::format("{} {:>5}{} B", what, bytes, scalable ? "×vscale" : ""));
}

/// A large object takes more room, but far less than its share.
std::size_t rowsFor(std::int64_t bytes) { return bytes <= 16 ? 1 : bytes <= 128 ? 2 : 3; }

class Builder {
public:
  Builder(const replay::Cursor &cursor, bool fullPrint)
      : cursor_(cursor), style_(cursor, fullPrint),
        frame_(analysis::frameOf(cursor.timeline(), cursor.state())),
        former_(analysis::frameOf(cursor.timeline(), cursor.before())) {
    addStack();
    addShrinkWrapping();
    for (const trace::Passing *passing : frame_.passings)
      addPassing(*passing);
  }

  QString heading() const {
    return headingOf(
        {frame_.facts.size ? analysis::counted(*frame_.facts.size, "byte") : "Not laid out yet",
         analysis::counted(frame_.slots.size(), "object"),
         frame_.facts.realigned ? "realigned, so offsets are nominal" : ""});
  }
  const std::vector<Row> &rows() const { return rows_; }

  Scene scene() {
    return {std::make_shared<FrameSheet>(std::move(rows_), focus_, std::move(boxes_),
                                         std::move(levels_)),
            heading(),
            "frame",
            {{&Theme::green, "argument"},
             {&Theme::pink, "return address"},
             {&Theme::violet, "saved"},
             {&Theme::blue, "variable"},
             {&Theme::amber, "spill"},
             {&Theme::teal, "outgoing"},
             {{}, "Offsets are LLVM's. Gaps, outgoing and the SP lines are inferred"}}};
  }

private:
  void addHeading(const QString &text, std::optional<Thing> thing = {}) {
    if (!rows_.empty())
      rows_.emplace_back();
    rows_.push_back({{text, Tone::Strong, Mark::None, thing}, {}, true});
  }

  QString nameOf(trace::PhysicalRegister reg) const {
    return style_.registerName(qt(cursor_.names().physicalRegister(reg)));
  }

  Mark markOf(const SlotState &slot) const {
    const SlotState *former = former_.find(slot.object.number);
    if (cursor_.index() == 0)
      return Mark::None;
    return former == nullptr ? Mark::Added
           : former->tenants.size() != slot.tenants.size() || former->spills != slot.spills
               ? Mark::Edited
               : Mark::None;
  }

  QString contentOf(const SlotState &slot) const {
    if (slot.object.saved != 0)
      return nameOf(slot.object.saved);
    QStringList names;
    for (const std::string &name : slot.names)
      names << qt(name);
    for (const auto &[step, reg] : slot.spills)
      if (slot.names.empty())
        names << qt(fmt::format("%{}", reg));
    names.removeDuplicates();
    for (const trace::Passage &one : slot.role == Role::Argument
                                         ? frame_.passings.front()->arguments
                                         : std::vector<trace::Passage>())
      if (names.isEmpty() && one.object == slot.object.number && one.argument)
        names << qt(one.value.empty() ? fmt::format("#{}", *one.argument + 1) : one.value);
    return names.isEmpty() ? qt(analysis::nameOfSlot(slot.object.number)) : names.join(", ");
  }

  void addSlot(const SlotState &slot) {
    constexpr std::size_t MostTenants = 6;
    const trace::FrameObject &object = slot.object;
    const std::size_t first = rows_.size();
    const bool placed = object.offset && !object.elsewhere && slot.role != Role::VariableSized;
    Line line = spread(contentOf(slot),
                       slot.role == Role::VariableSized
                           ? qt(analysis::nameOf(slot.role))
                           : sized(analysis::nameOf(slot.role), object.size, object.scalable),
                       Tone::Plain);
    line.whole += qt(
        fmt::format("\n{}, aligned to {}", analysis::nameOfSlot(object.number), object.alignment));
    line.mark = markOf(slot);
    if (line.mark != Mark::None && !focus_)
      focus_ = first;
    rows_.push_back({std::move(line)});
    const bool merging = cursor_.step().as<trace::event::FrameMerge>() != nullptr;
    for (const analysis::Tenant &tenant :
         std::span(slot.tenants).first(std::min(slot.tenants.size(), MostTenants))) {
      rows_.push_back(
          {spread("  " + qt(tenant.names.empty() ? "a slot" : analysis::listed(tenant.names, 2)),
                  sized("was " + analysis::nameOfSlot(tenant.number), tenant.size), Tone::Faint)});
      rows_.back().line.mark = merging && markOf(slot) != Mark::None ? Mark::Moved : Mark::None;
    }
    if (slot.tenants.size() > MostTenants)
      rows_.push_back(
          {{QString("  and %1 more").arg(slot.tenants.size() - MostTenants), Tone::Faint}});
    rows_.resize(std::max(rows_.size(), first + rowsFor(object.size)));
    for (Row &row : std::span(rows_).subspan(first))
      row.line.thing = FrameSlot{object.number};
    // An object begins at its lowest address.
    if (placed)
      rows_.back().gutter =
          qt(analysis::spellOffset(object.offset.value_or(0), object.scalableOffset));
    boxes_.push_back({first, rows_.size() - first, colourOf(slot.role)});
  }

  void addArea(const FrameArea &area) {
    const bool empty =
        area.kind == FrameArea::Kind::Padding || area.kind == FrameArea::Kind::Reserved;
    boxes_.push_back({rows_.size(), 1,
                      area.kind == FrameArea::Kind::Outgoing ? &Theme::teal : &Theme::pink, empty});
    rows_.push_back({spread(qt(analysis::nameOf(area.kind)), sized("", area.size),
                            empty ? Tone::Faint : Tone::Plain),
                     qt(analysis::spellOffset(area.offset))});
  }

  /// Draws the stack pointers that lie above an object at `offset`.
  void passLevels(std::int64_t offset) {
    for (; !pending_.empty() && pending_.back().first > offset; pending_.pop_back())
      levels_.push_back({rows_.size(), pending_.back().second});
  }

  void addStack() {
    const auto isPlaced = [](const SlotState &slot) {
      return slot.object.offset && !slot.object.elsewhere && slot.role != Role::VariableSized;
    };
    if (frame_.bottom && frame_.bottom < frame_.facts.entry && !frame_.facts.realigned)
      pending_.emplace_back(*frame_.bottom, "SP after prologue");
    pending_.emplace_back(frame_.facts.entry, "SP at entry");
    rows_.emplace_back();
    auto area = frame_.areas.begin();
    for (const SlotState &slot : frame_.slots) {
      const std::int64_t offset =
          isPlaced(slot) ? slot.object.offset.value_or(0) + slot.object.scalableOffset : INT64_MIN;
      for (; area != frame_.areas.end() && area->offset > offset; ++area)
        passLevels(area->offset), addArea(*area);
      passLevels(offset);
      const QString group = isPlaced(slot)          ? ""
                            : slot.object.elsewhere ? "Kept off the stack by the target"
                            : frame_.facts.size     ? "Placed at run time"
                                                    : "Not placed yet";
      if (std::exchange(group_, group) != group)
        addHeading(group);
      addSlot(slot);
    }
    for (; area != frame_.areas.end(); ++area)
      passLevels(area->offset), addArea(*area);
    passLevels(INT64_MIN);
  }

  void addShrinkWrapping() {
    const trace::FrameFacts &facts = frame_.facts.savePoints.empty() ? former_.facts : frame_.facts;
    if (facts.savePoints.empty())
      return;
    addHeading("Shrink-wrapping");
    for (const auto &[lead, blocks] : {std::pair("saves in     ", &facts.savePoints),
                                       std::pair("restores in  ", &facts.restorePoints)})
      for (const trace::BlockId block : *blocks) {
        const Mark mark =
            former_.facts.savePoints.empty() && cursor_.index() > 0 ? Mark::Added : Mark::None;
        if (mark != Mark::None && !focus_)
          focus_ = rows_.size();
        rows_.push_back(
            {{lead + (cursor_.state().has(block) ? qt(cursor_.names().block(block))
                                                 : "a block that has since been merged"),
              Tone::Code, mark, block}});
      }
  }

  void addPassage(const QString &what, const trace::Passage &passage) {
    constexpr qsizetype Pitch = 13;
    const QString place = style_.registerName(qt(placeOf(passage, frame_, cursor_)));
    Line line{
        .text = (what.leftJustified(Pitch) + place.leftJustified(Pitch - 1) + " " +
                 qt(cargoOf(passage, cursor_.timeline())))
                    .trimmed(),
        .tone = Tone::Plain,
        .accents = {{0, what.size(), Ink::Aside},
                    {Pitch, Pitch + place.size(), passage.reg != 0 ? Ink::Register : Ink::Number}}};
    if (passage.by && cursor_.state().has(passage.by))
      line.thing = passage.by;
    rows_.push_back({std::move(line)});
  }

  void addPassing(const trace::Passing &passing) {
    if (passing.call && !cursor_.state().has(passing.call) && passing.arguments.empty() &&
        passing.results.empty())
      return;
    const bool present = cursor_.state().has(passing.call);
    addHeading(
        qt(titleOf(passing) +
           (present ? " in " + cursor_.names().block(cursor_.state().blockOf(passing.call)) : "")),
        present ? std::optional<Thing>(passing.call) : std::nullopt);
    for (const trace::Passage &one : passing.arguments)
      addPassage(one.argument   ? QString("argument %1").arg(*one.argument + 1)
                 : passing.call ? "reads"
                                : "live-in",
                 one);
    if (passing.stackBytes > 0)
      rows_.push_back(
          {{qt("sets aside " + analysis::counted(passing.stackBytes, "byte") + " of stack"),
            Tone::Faint}});
    for (const trace::Passage &one : passing.results)
      addPassage("result", one);
    if (rows_.back().heading)
      rows_.push_back({{"no argument and no result", Tone::Faint}});
  }

  const replay::Cursor &cursor_;
  CodeStyle style_;
  analysis::FrameState frame_;
  analysis::FrameState former_;
  std::vector<Row> rows_;
  std::vector<StackBox> boxes_;
  std::vector<StackLevel> levels_;
  std::vector<std::pair<std::int64_t, QString>>
      pending_; ///< Levels still to draw, the lowest first.
  QString group_;
  std::optional<std::size_t> focus_;
};

} // namespace

QString whyNoFrame(const replay::Cursor &cursor) {
  if (cursor.state().level == trace::Level::Ir)
    return "The function is still IR at this step, so it has no frame yet.";
  if (!analysis::hasFrame(cursor.timeline()))
    return "This trace does not hold the function's frame. If an earlier cglens made it, record "
           "the "
           "input again.";
  return {};
}

std::pair<QString, std::vector<Row>> frameRows(const replay::Cursor &cursor) {
  const Builder builder(cursor, false);
  return {builder.heading(), builder.rows()};
}

Scene frameScene(const replay::Cursor &cursor, const SceneOptions &options) {
  if (const QString absence = whyNoFrame(cursor); !absence.isEmpty())
    return {absence};
  return Builder(cursor, options.fullPrint).scene();
}

} // namespace cglens::views
