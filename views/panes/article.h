// Formatted text for a side pane, built so that nothing from a user's file can become markup.
#pragma once

#include "views/session.h"

#include <QTextBrowser>

namespace cglens::views {

class Article {
public:
  explicit Article(const Theme &theme) : theme_(theme) {}

  /// From here on, a sentence that names $x10 adds "(a0)", as the views call it that.
  void setRegisters(const trace::Subtarget *subtarget) { subtarget_ = subtarget; }

  void title(const QString &text);
  void section(const QString &text);
  void paragraph(const QString &text);
  void aside(const QString &text);
  /// What `text` has between backquotes is set as code.
  void warning(const QString &label, const QString &text);
  /// Set apart, for what answers a person's last action.
  void callout(const QString &text);
  void code(const QString &text);
  /// A row of a two-column table. Nothing is added for an empty value.
  void fact(const QString &name, const QString &value);
  /// A row whose name leads to a step.
  void link(const QString &name, replay::StepIndex step, const QString &value,
            bool current = false);

  /// The same, with what stands for the selection at that step lit.
  void link(const QString &name, const analysis::Cause &cause, const QString &value, bool current);
  /// A row whose name selects an instruction.
  void link(const QString &name, trace::InstructionId instruction, const QString &value);
  /// The same, with the sign and colour that its line has. It is no link without an instruction.
  void link(OnTheWay::Role role, const QString &name, trace::InstructionId instruction,
            const QString &value);
  /// A row whose name selects an operand.
  void link(const QString &name, OperandId operand, const QString &value);
  /// A row whose name opens a function.
  void link(const QString &name, trace::FunctionId function, const QString &value);
  /// A row whose name selects an instruction, with a range lit beside it.
  void link(const QString &name, trace::InstructionId instruction, trace::VirtualRegister range,
            const QString &value, bool current);
  QString html() const;

private:
  void block(const QString &style, const QString &text);
  QString sentence(QString text) const;
  QString asCode(const QString &text) const;
  void cells(const QString &name, const QString &value, bool wraps);
  QString anchor(const QString &target, const QString &text) const;
  /// The name is a link if it has a target.
  void row(const QString &name, const QString &target, const QString &value, bool current = false);

  const Theme &theme_;
  const trace::Subtarget *subtarget_ = nullptr;
  QString html_;
  bool inTable_ = false;
};

/// Shows an article, and follows its links by moving the session.
class ArticleView : public QTextBrowser {
public:
  explicit ArticleView(Session &session);
  void display(const Article &article) {
    if (std::exchange(shown_, article.html()) != article.html())
      setHtml(shown_);
  }

protected:
  /// Explains the term under the pointer.
  bool viewportEvent(QEvent *event) override;

private:
  QString shown_;
};

} // namespace cglens::views
