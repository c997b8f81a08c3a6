#include "views/panes/source_pane.h"

#include "engine/trace/overloaded.h"
#include "views/relatives.h"

#include <QFileInfo>
#include <QTextStream>

namespace cglens::views {
namespace {

constexpr qint64 LargestSource = qint64{16} << 20U;

/// Rows are told apart by their number; any kind of id would do to carry it.
Thing rowThing(std::size_t line) { return trace::BlockId(line); }

trace::Location locationOf(const Thing &thing, const replay::Cursor &cursor) {
  const replay::State &state = cursor.state();
  const auto ofNode = [&](trace::NodeId id) {
    const trace::Node *node = state.dag.find(id);
    return node != nullptr ? node->location : trace::Location();
  };
  return std::visit(
      Overloaded{[&](trace::BlockId id) {
                   if (state.has(id))
                     for (const trace::InstructionId member : state[id].code)
                       if (state[member].location.line != 0 && !state[member].debugValue)
                         return state[member].location;
                   return trace::Location();
                 },
                 [&](trace::InstructionId id) {
                   return id.index() < state.instructions.size() ? state[id].location
                                                                 : trace::Location();
                 },
                 ofNode,
                 [&](UnitId id) {
                   const trace::Unit *unit = findUnit(state, id);
                   if (unit != nullptr && unit->instruction)
                     return state[unit->instruction].location;
                   return unit != nullptr && !unit->nodes.empty() ? ofNode(unit->nodes.back())
                                                                  : trace::Location();
                 },
                 [&](trace::VariableId id) {
                   const trace::Variable &variable =
                       cursor.timeline().function().variables[id.index()];
                   return trace::Location{variable.line, 0, variable.scope};
                 },
                 [](const auto &) { return trace::Location(); }},
      thing);
}

/// The first of the selection, the picked unit and the changed instructions that has a line.
trace::Location locationOfInterest(const replay::Cursor &cursor,
                                   const std::optional<Thing> &selection) {
  std::vector<Thing> candidates;
  if (selection)
    candidates.push_back(*selection);
  if (const auto *pick = cursor.step().as<trace::event::SchedPick>())
    candidates.emplace_back(UnitId{cursor.state().schedule.region->id, pick->unit});
  if (const auto *rewrite = cursor.step().as<trace::event::DagRewrite>())
    candidates.emplace_back(rewrite->replaced);
  for (const auto &entry : cursor.changes().instructions)
    candidates.emplace_back(entry.first);
  for (const Thing &thing : candidates)
    if (const trace::Location location = locationOf(thing, cursor);
        location.line != 0 && location.scope)
      return location;
  return {};
}

// The trace holds the input. Any other file is read from disk, and never goes into a trace.
/// The text, or why there is none.
std::variant<QString, std::shared_ptr<const Sheet>> load(const trace::Reader &trace,
                                                         const QString &file) {
  const trace::Run &run = trace.run();
  const QString inputName = QFileInfo(qt(run.path)).fileName();
  const QFileInfo info(file);
  QString text;
  if (QFile source(file); file.isEmpty() || (run.usesClang() && info.fileName() == inputName)) {
    if (run.language == trace::Language::Bitcode)
      return QString("The input is bitcode without debug info, so it has no source to show.");
    try {
      text = qt(trace.input().contents);
    } catch (const trace::TraceError &error) {
      return QString(error.what());
    }
  } else if (info.isFile() && info.size() <= LargestSource && source.open(QIODevice::ReadOnly)) {
    text = QTextStream(source.read(info.size())).readAll();
  } else {
    return QString("Cannot show " + file + ": " +
                   (!info.exists()                ? "there is no such file"
                    : !info.isFile()              ? "it is not a plain file"
                    : info.size() > LargestSource ? "it is larger than 16 MiB"
                                                  : source.errorString()) +
                   ".");
  }
  std::vector<Row> rows;
  for (QString &line : text.split('\n')) {
    const bool comment = line.startsWith(';') || line.startsWith("//") || line.startsWith("# ");
    rows.push_back({{line.remove('\r').replace('\t', "    "), comment ? Tone::Faint : Tone::Plain,
                     Mark::None, rowThing(rows.size() + 1)},
                    QString::number(rows.size() + 1)});
  }
  return std::make_shared<const Sheet>(std::move(rows));
}

} // namespace

SourcePane::SourcePane(Session &session)
    : Pane("Source"), session_(session), name_(new PlainLabel("faint")), canvas_(new Canvas) {
  bar().addStretch();
  bar().addWidget(name_);
  bar().addSpacing(6);
  body().addWidget(canvas_);
  canvas_->setAccessibleName("Source");
  connect(&session, &Session::functionChanged, this, [this] { file_.reset(); });
  connect(&session, &Session::moved, this, &SourcePane::refresh);
  connect(&session, &Session::selectionChanged, this, &SourcePane::refresh);
}

void SourcePane::refresh() {
  canvas_->setLook(session_.theme(), {});
  if (session_.cursor() == nullptr) {
    name_->clear();
    reader_.cancel();
    return canvas_->setMessage({});
  }
  reader_.run([this, timeline = session_.cursor()->sharedTimeline(),
               step = session_.cursor()->index(), selection = session_.selection(), shown = file_] {
    const std::vector<trace::Scope> &scopes = timeline->function().scopes;
    const trace::Location location = locationOfInterest(replay::Cursor(timeline, step), selection);
    QString file = location.scope
                       ? qt(scopes[location.scope.index()].file)
                       : shown.value_or(scopes.empty() ? QString() : qt(scopes.front().file));
    std::uint32_t line = location.line;
    if (const auto *error = (*timeline)[step].as<trace::event::Crash>();
        error != nullptr && error->line && !location.scope) {
      const auto scope = std::ranges::find_if(
          scopes, [&](const trace::Scope &one) { return one.file.ends_with(error->file); });
      file = qt(scope != scopes.end() ? scope->file : error->file);
      line = *error->line;
    }
    return [this, line, file,
            text = file != shown ? std::optional(load(timeline->trace(), file)) : std::nullopt] {
      const bool opening = !std::exchange(file_, file);
      if (const auto *sheet = text ? std::get_if<std::shared_ptr<const Sheet>>(&*text) : nullptr) {
        sheet_ = *sheet;
        canvas_->setPicture(sheet_, file);
      } else if (text) {
        sheet_.reset();
        canvas_->setMessage(std::get<QString>(*text));
      }
      showLine(file, line, opening);
    };
  });
}

void SourcePane::showLine(const QString &file, std::uint32_t line, bool opening) {
  const replay::Timeline &timeline = session_.cursor()->timeline();
  const std::vector<trace::Scope> &scopes = timeline.function().scopes;
  const QString name =
      QFileInfo(file.isEmpty() ? qt(session_.trace()->run().path) : file).fileName();
  name_->setText(line != 0 ? name + ":" + QString::number(line) : name);
  if (!sheet_)
    return;

  if (line != 0) {
    canvas_->setLook(session_.theme(), {rowThing(line)});
    canvas_->revealHighlight();
  } else if (opening && !scopes.empty()) {
    canvas_->reveal(sheet_->rowRect(scopes.front().line));
  } else if (opening) {
    const QString mention = "@" + qt(timeline.info().name) + "(";
    const auto definition = std::ranges::find_if(sheet_->rows(), [&](const Row &row) {
      return row.line.text.startsWith("define") && row.line.text.contains(mention);
    });
    if (definition != sheet_->rows().end())
      canvas_->reveal(
          sheet_->rowRect(static_cast<std::size_t>(definition - sheet_->rows().begin())));
  }
}

} // namespace cglens::views
