#include "app/window/editing/edit_panel.h"

#include "app/helpers/files.h"
#include "app/window/files/dialogs.h"

#include <QStyle>
#include <QToolButton>

namespace cglens::app {

using trace::Language;

EditPanel::EditPanel(const views::Session &session)
    : session_(session), code_(new CodeEdit), language_(new QComboBox),
      status_(new views::PlainLabel("faint")), foot_(new QHBoxLayout) {
  code_->setPlaceholderText("Type or paste C, C++, LLVM IR or MIR here.");
  language_->addItem("Any language");
  for (const auto &[name, language] : {std::pair{"C", Language::C},
                                       {"C++", Language::Cxx},
                                       {"IR", Language::Ir},
                                       {"MIR", Language::Mir}})
    language_->addItem(name, static_cast<int>(language));
  language_->setProperty("role", "slim");
  language_->setAccessibleName("Language");
  language_->setFocusPolicy(Qt::NoFocus);
  status_->setWordWrap(true);
  status_->setAccessibleName("Outcome");
  foot_->setContentsMargins(10, 3, 4, 0);
  foot_->addWidget(status_, 1);
  foot_->addWidget(language_);
  auto *stack = new QVBoxLayout(this);
  stack->setContentsMargins(0, 0, 0, 0);
  stack->setSpacing(0);
  stack->addWidget(code_, 1);
  stack->addLayout(foot_);
  setFocusProxy(code_);

  keeping_.setSingleShot(true);
  keeping_.setInterval(100);
  pause_.setSingleShot(true);
  pause_.setInterval(500);
  connect(&keeping_, &QTimer::timeout, this, &EditPanel::keep);
  connect(&pause_, &QTimer::timeout, this, [this] {
    if (draft().input().isEmpty())
      return;
    showStatus("Recording…");
    Q_EMIT paused();
  });
  // Colouring the text also counts as a change of it, and makes no step to undo.
  connect(code_->document(), &QTextDocument::contentsChange, this, [this] {
    if (keeping_.isActive() || code_->text() != draft_.text())
      takeEdit();
  });
  connect(language_, &QComboBox::activated, this, &EditPanel::takeEdit);
  connect(&session, &views::Session::preferencesChanged, this, &EditPanel::applyLook);
  applyLook();
}

EditPanel::~EditPanel() {
  blockSignals(true);
  code_->document()->disconnect(this);
  draft();
}

void EditPanel::takeEdit() {
  if (!keeping_.isActive())
    keeping_.start();
  pause_.start();
}

void EditPanel::keep() try {
  keeping_.stop();
  const QString former = draft_.input();
  const QVariant chosen = language_->currentData();
  draft_.setText(code_->text(), chosen.isValid()
                                    ? std::optional(static_cast<Language>(chosen.toInt()))
                                    : std::nullopt);
  if (draft_.input() != former) {
    addRecentFile(draft_.input());
    applyLook();
  }
  Q_EMIT draftChanged();
} catch (const UserError &error) {
  showStatus(QString("This text will be lost unless it is saved: ") + error.what(), true);
}

Draft &EditPanel::draft() {
  if (keeping_.isActive())
    keep();
  return draft_;
}

void EditPanel::setDraft(Draft next) {
  draft();
  pause_.stop();
  draft_ = std::move(next);
  code_->setDiagnostics({});
  code_->setColours({});
  code_->setPlainText(draft_.text());
  keeping_.stop();
  pause_.stop();
  language_->setVisible(draft_.isPasted());
  // Text that comes back keeps a language that was chosen for it.
  const Language named = trace::languageByName(draft_.input().toStdString());
  language_->setCurrentIndex(draft_.input().isEmpty() || named == guessLanguage(draft_.text())
                                 ? 0
                                 : language_->findData(static_cast<int>(named)));
  showStatus({});
  applyLook();
  Q_EMIT draftChanged();
}

void EditPanel::takeFrom(EditPanel &other) {
  const bool due = !other.isSettled();
  const int position = other.code_->textCursor().position();
  setDraft(other.draft());
  other.setDraft({});
  QTextCursor caret = code_->textCursor();
  caret.setPosition(position);
  code_->setTextCursor(caret);
  if (due)
    pause_.start();
}

void EditPanel::addTool(QAction *action) {
  auto *button = new QToolButton;
  button->setDefaultAction(action);
  button->setFocusPolicy(Qt::NoFocus);
  foot_->addWidget(button);
}

void EditPanel::applyLook() {
  const bool isCode = !draft_.input().isEmpty() &&
                      !trace::usesClang(trace::languageByName(draft_.input().toStdString()));
  code_->setLook(session_.theme(), isCode ? views::Tone::Code : views::Tone::Source);
}

void EditPanel::showStatus(const QString &text, bool alarming) {
  constexpr qsizetype Longest = 300;
  status_->setText(text.size() > Longest ? text.left(Longest) + "…" : text);
  status_->setProperty("role", alarming ? "alarm" : "faint");
  status_->style()->polish(status_);
}

void EditPanel::showOutcome(const QString &messages, bool failed) {
  const std::vector<Diagnostic> all = diagnosticsIn(messages, draft_.input());
  code_->setDiagnostics(all);
  const auto error = std::ranges::find_if(all, &Diagnostic::isError);
  const auto first = error != all.end() ? error : failed ? all.end() : all.begin();
  showStatus(first != all.end()
                 ? QString("Line %1: %2").arg(first->line).arg(first->message)
                 : QString(messages).remove(QFileInfo(draft_.input()).path() + "/").simplified(),
             failed);
}

} // namespace cglens::app
