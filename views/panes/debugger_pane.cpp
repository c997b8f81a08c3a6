#include "views/panes/debugger_pane.h"

#include "engine/analysis/remarks/remarks.h"
#include "views/flow/change_details.h"

#include <QShortcut>
#include <QTimer>

namespace cglens::views {
namespace {

constexpr std::size_t MostResults = 500;

} // namespace

DebuggerPane::DebuggerPane(Session &session, Debugger &debugger)
    : session_(session), debugger_(debugger), tabs_(new QComboBox), line_(new QLineEdit),
      list_(new QListWidget), hint_(new PlainLabel("faint")), unproven_(new QToolButton),
      close_(new QToolButton) {
  tabs_->addItems({"Findings", "Breakpoints", "Search", "Notes", "Remarks"});
  tabs_->setAccessibleName("List");
  tabs_->setToolTip("Choose this pane's list");
  tabs_->setFocusPolicy(Qt::NoFocus);
  tabs_->setProperty("role", "chooser");
  line_->setObjectName("debugger line");
  list_->setObjectName("debugger list");
  list_->setWordWrap(true);
  list_->setResizeMode(QListView::Adjust);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setFocusPolicy(Qt::TabFocus);
  list_->setAccessibleName("Findings, breakpoints, search, notes and remarks");
  hint_->setWordWrap(true);
  hint_->setContentsMargins(11, 6, 11, 8);
  auto *inset = new QHBoxLayout;
  inset->setContentsMargins(6, 4, 6, 0);
  inset->addWidget(line_);
  bar().addWidget(tabs_);
  bar().addStretch();
  bar().addWidget(unproven_);
  unproven_->setObjectName("unproven");
  unproven_->setCheckable(true);
  unproven_->setFocusPolicy(Qt::TabFocus);
  unproven_->setToolTip("Also list the changes of value that cannot be proved right");
  connect(unproven_, &QToolButton::clicked, &debugger, &Debugger::setListsUnproven);
  bar().addWidget(close_);
  close_->setText("×");
  close_->setToolTip("Put the lists away");
  close_->setFocusPolicy(Qt::NoFocus);
  connect(close_, &QToolButton::clicked, this, [this] {
    asked_ = false;
    refresh();
  });
  setEmpty(true);
  body().addLayout(inset);
  body().addWidget(list_, 1);
  body().addWidget(hint_);

  connect(tabs_, &QComboBox::currentIndexChanged, line_, &QLineEdit::clear);
  connect(tabs_, &QComboBox::currentIndexChanged, this, &DebuggerPane::refresh);
  connect(line_, &QLineEdit::returnPressed, this, &DebuggerPane::submit);
  connect(line_, &QLineEdit::textChanged, this, [this] {
    if (tab() == Tab::Remarks)
      fill();
    else if (tab() == Tab::Search && session_.cursor() != nullptr)
      search_.prepare(session_.cursor()->sharedTimeline());
  });
  connect(list_, &QListWidget::itemClicked, this, &DebuggerPane::choose);
  auto *enter = new QShortcut(Qt::Key_Return, list_, nullptr, nullptr, Qt::WidgetShortcut);
  connect(enter, &QShortcut::activated, this, [this] {
    if (list_->currentItem() != nullptr)
      choose(list_->currentItem());
  });
  list_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(list_, &QWidget::customContextMenuRequested, this, &DebuggerPane::offerToRemove);
  connect(&debugger, &Debugger::changed, this, &DebuggerPane::refresh);
  connect(&debugger, &Debugger::changed, this, [this] {
    if (const replay::Cursor *cursor = session_.cursor(); cursor != nullptr &&
                                                          debugger_.findings() != nullptr &&
                                                          cursor->timeline().size() > LongTimeline)
      search_.prepare(cursor->sharedTimeline());
  });
  connect(&session, &Session::preferencesChanged, this, &DebuggerPane::refresh);
  connect(&session, &Session::functionChanged, this, [this] {
    search_.leaveFunction();
    results_.clear();
    refresh();
  });
  connect(&search_, &StepSearch::progressed, this, [this](int percent) {
    if (tab() == Tab::Search)
      hint_->setText(QString("Searching… %1%").arg(percent));
  });
  connect(&search_, &StepSearch::finished, this, &DebuggerPane::refresh);
  connect(&search_, &StepSearch::found, this, [this](std::size_t step, const QString &passage) {
    results_.emplace_back(step, passage);
    if (tab() == Tab::Search)
      addRow(step, passage);
    if (results_.size() == MostResults) {
      search_.stop();
      refresh();
    }
  });
}

void DebuggerPane::showTab(Tab tab) {
  asked_ = true;
  setEmpty(false);
  tabs_->setCurrentIndex(static_cast<int>(tab));
  if (line_->isVisible()) {
    line_->setFocus();
    line_->selectAll();
  }
}

QListWidgetItem *DebuggerPane::addRow(replay::StepIndex step, const QString &text) {
  constexpr qsizetype Longest = 180;
  const QString pass =
      step == 0 ? "input" : qt(session_.cursor()->timeline().pass(step).spelling());
  auto *item = new QListWidgetItem(pass + " · " + QString::number(step) + "\n" +
                                       (text.size() > Longest ? text.left(Longest) + "…" : text),
                                   list_);
  item->setData(Qt::UserRole, static_cast<qulonglong>(step));
  return item;
}

void DebuggerPane::listFindings() {
  const auto *findings = debugger_.findings();
  if (findings == nullptr)
    return hint_->setText("Checking this function…");
  using analysis::Severity;
  bool broken = false;
  for (const auto &[step, violation, change] : *findings) {
    const Severity severity = violation.severity;
    broken |= severity != Severity::Note;
    addRow(step, (change != nullptr                 ? labelOf(*change) + " "
                  : severity == Severity::DebugInfo ? "Debug info only: "
                  : severity == Severity::Note      ? "LLVM allows it: "
                                                    : "") +
                     qt(violation.summary).remove('`'))
        ->setForeground(severity == Severity::Code ? session_.theme().red : session_.theme().dim);
  }
  hint_->setText(broken ? "N runs to the next." : "Every invariant holds after every pass.");
  unproven_->setVisible(debugger_.unproven() > 0);
  unproven_->setChecked(debugger_.listsUnproven());
  unproven_->setText(QString("%1 unproven").arg(debugger_.unproven()));
}

void DebuggerPane::listRemarks() {
  const replay::Timeline &timeline = session_.cursor()->timeline();
  const QStringList wanted = line_->text().split(' ', Qt::SkipEmptyParts);
  std::size_t all = 0;
  std::size_t matching = 0;
  for (replay::StepIndex step = 0; step < timeline.size(); ++step) {
    const auto *remark = timeline[step].as<trace::event::Remark>();
    if (remark == nullptr)
      continue;
    ++all;
    const QString text = qt(analysis::PlacedRemark{.remark = remark}.text());
    const QString searched = text + qt(fmt::format(" {} {} {}", timeline.pass(step).name,
                                                   remark->emitter, remark->name));
    if (std::ranges::all_of(
            wanted,
            [&](const QString &word) { return searched.contains(word, Qt::CaseInsensitive); }) &&
        ++matching <= MostResults)
      addRow(step, text)
          ->setForeground(remark->type == trace::event::Remark::Type::Missed
                              ? session_.theme().amber
                              : session_.theme().text);
  }
  hint_->setText(all == 0 ? "LLVM makes no remark on this function."
                          : QString("%1 of %2.").arg(list_->count()).arg(all));
}

void DebuggerPane::refresh() {
  const auto *findings = debugger_.findings();
  const bool filled =
      !debugger_.breakpoints().empty() || !session_.notebook().notes().empty() ||
      (findings != nullptr && std::ranges::any_of(*findings, [](const analysis::Finding &one) {
         return one.violation.severity != analysis::Severity::Note;
       }));
  close_->setVisible(!filled);
  if (isEmpty() && !asked_ && !session_.notebook().notes().empty())
    tabs_->setCurrentIndex(
        static_cast<int>(findings == nullptr || findings->empty() ? Tab::Notes : Tab::Findings));
  setEmpty(!filled && !asked_);
  fill();
}

void DebuggerPane::fill() {
  list_->clear();
  hint_->clear();
  unproven_->hide();
  line_->setVisible(tab() != Tab::Findings && tab() != Tab::Notes);
  line_->setPlaceholderText(tab() == Tab::Search    ? "Search all steps"
                            : tab() == Tab::Remarks ? "Filter, for example: missed loop"
                                                    : "For example: opcode MOV*");
  if (session_.cursor() == nullptr)
    return;
  if (tab() == Tab::Findings) {
    listFindings();
  } else if (tab() == Tab::Breakpoints) {
    for (const Debugger::Stop &stop : debugger_.breakpoints())
      list_->addItem(
          "● " + stop.label +
          (stop.searched ? " · stops at " + QString::number(stop.steps.size()) : " · searching…"));
    hint_->setText(
        list_->count() == 0
            ? "pass, kind, opcode, block, register, variable or rule, then a name. F9 watches "
              "the selection."
            : "F5 continues, Shift+F5 backwards. Click one to remove it.");
  } else if (tab() == Tab::Search) {
    for (const auto &[step, passage] : results_)
      addRow(step, passage);
    hint_->setText(search_.isRunning() ? "Searching…"
                   : line_->text().isEmpty()
                       ? ""
                       : QString(results_.size() == MostResults ? "The first %1." : "%1 found.")
                             .arg(results_.size()));
  } else if (tab() == Tab::Remarks) {
    listRemarks();
  } else {
    listNotes();
  }
}

void DebuggerPane::submit() try {
  if (session_.cursor() == nullptr || line_->text().trimmed().isEmpty())
    return;
  if (tab() == Tab::Search) {
    results_.clear();
    search_.start(session_.cursor()->sharedTimeline(), line_->text().trimmed());
    refresh();
  } else if (tab() == Tab::Breakpoints) {
    debugger_.addBreakpoint(line_->text());
    line_->clear();
  }
  line_->clearFocus(); // The keys are for stepping again.
} catch (const replay::BadStep &error) {
  hint_->setText(error.what());
}

void DebuggerPane::choose(const QListWidgetItem *item) {
  const auto row = static_cast<std::size_t>(list_->row(item));
  if (tab() == Tab::Findings)
    debugger_.goTo(debugger_.findings()->at(row));
  else if (tab() == Tab::Breakpoints)
    QTimer::singleShot(0, this, [this, row] {
      if (row < debugger_.breakpoints().size())
        debugger_.removeBreakpoint(row);
    });
  else if (tab() == Tab::Notes)
    goToNote(trace::Note(listed_.at(row))); // A copy, as opening a function lists them anew.
  else
    session_.goTo(item->data(Qt::UserRole).toULongLong());
}

} // namespace cglens::views
