#include "app/window/lessons/lesson_words.h"

#include "views/lessons/prose.h"

#include <QScrollBar>
#include <QStyle>
#include <QTextDocument>
#include <QToolTip>

namespace cglens::app {

LessonWords::LessonWords(const views::Lesson &lesson, const views::Theme &theme) : theme_(theme) {
  auto *words = new QWidget;
  auto *stack = new QVBoxLayout(words);
  stack->setContentsMargins(18, 12, 14, 0);
  stack->setSpacing(12);
  setWidget(words);
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  for (const auto &[label, role] : {std::pair{&place_, "slide-faint"},
                                    {&title_, "slide-title"},
                                    {&prose_, "slide-text"},
                                    {&question_, "slide-question"},
                                    {&verdict_, "slide-answer"}})
    stack->addWidget(*label = addLabel(role));
  stack->addStretch();
  connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, [this](int, int most) {
    if (!said_.isEmpty())
      verticalScrollBar()->setValue(most);
  });
  showStop({.title = lesson.title, .prose = lesson.summary}, {});
}

// A link is a term, and holds its meaning. It leads nowhere.
QLabel *LessonWords::addLabel(const char *role) {
  auto *label = new views::PlainLabel(role);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::LinksAccessibleByMouse);
  connect(label, &QLabel::linkHovered, label, [label](const QString &link) {
    const QString meaning = QUrl::fromPercentEncoding(link.toLatin1());
    QToolTip::showText(
        QCursor::pos(),
        link.isEmpty() ? link : Qt::convertFromPlainText(meaning, Qt::WhiteSpaceNormal), label);
  });
  return label;
}

void LessonWords::setProse(QLabel &label, const QString &prose, const QString &opening) const {
  const QColor ink = &label == question_ ? theme_.accent : theme_.text;
  QString html;
  for (const views::Paragraph &paragraph : views::paragraphsOf(prose)) {
    html += html.isEmpty() ? "<p style='margin: 0'>" + opening : "<p style='margin: 11px 0 0'>";
    for (const views::Phrase &phrase : paragraph) {
      QString text = phrase.text.toHtmlEscaped();
      if (phrase.isCode)
        text = QString("<span style=\"font-family: '%1'\">%2</span>")
                   .arg(views::font::code().family(), text);
      html += phrase.meaning.isEmpty()
                  ? text
                  : QString("<a href='%1' style='color: %2; text-decoration: none'>%3</a>")
                        .arg(QUrl::toPercentEncoding(phrase.meaning), ink.name(), text);
    }
    html += "</p>";
  }
  label.setTextFormat(Qt::RichText);
  label.setText(html);
  label.setVisible(!html.isEmpty());
}

void LessonWords::showStop(const views::Stop &stop, const QString &place) {
  place_->setText(place);
  title_->setText(stop.title);
  setProse(*prose_, stop.prose);
  setProse(*question_, stop.question);
  say({});
  verticalScrollBar()->setValue(0);
}

void LessonWords::say(const QString &prose, Tone tone) {
  said_ = prose;
  tone_ = tone;
  const bool right = tone == Tone::Right;
  setProse(*verdict_, prose,
           tone == Tone::Plain
               ? QString()
               : QString("<b style='color: %1'>%2</b> ")
                     .arg((right ? theme_.green : theme_.red).name(), right ? "✓" : "✗"));
  verdict_->setProperty("tone", tone == Tone::Plain ? "" : right ? "right" : "wrong");
  style()->unpolish(verdict_);
  style()->polish(verdict_);
}

QString LessonWords::verdict() const { return QString(said_).remove('`').trimmed(); }

} // namespace cglens::app
