#include "views/panes/article.h"
#include "views/terms.h"
#include "views/text_size.h"
#include <QAbstractTextDocumentLayout>
#include <QHelpEvent>
#include <QScrollBar>
#include <QTextBlock>
#include <QTimer>
#include <QToolTip>

namespace cglens::views {

static QString sized(int pixels) {
  return QString("font-size:%1px; ").arg(TextSize::scaled(pixels));
}

void Article::block(const QString &style, const QString &text) {
  html_ = html();
  inTable_ = false;
  html_ += "<p style=\"" + style + "\">" + text + "</p>";
}

void Article::cells(const QString &name, const QString &value, bool wraps) {
  if (!std::exchange(inTable_, true))
    html_ += "<table cellspacing=0 cellpadding=2 style=\"margin-top:2px\">";
  html_ += "<tr><td style=\"padding-right:10px; padding-left:0; color:" + theme_.dim.name() +
           (wraps ? "" : "; white-space:nowrap") + "\">" + name + "</td><td>" + value +
           "</td></tr>";
}

void Article::row(const QString &name, const QString &target, const QString &value, bool current) {
  // A longer name is wrapped, or it would leave the value a word to a line.
  constexpr qsizetype LongestUnbroken = 14;
  constexpr qsizetype LongestPass = 20; // It breaks at its hyphens.
  cells(target.isEmpty() ? name.toHtmlEscaped() : anchor(target, name),
        current ? "<b>" + value.toHtmlEscaped() + "</b>" : value.toHtmlEscaped(),
        name.contains(' ') ? name.size() > LongestUnbroken
                           : name.contains('-') && name.size() > LongestPass);
}

QString Article::asCode(const QString &text) const {
  return "<span style=\"" + sized(12) + "color:" + theme_.text.name() + "; font-family:'" +
         font::code().family() + "',monospace\">" + text.toHtmlEscaped() + "</span>";
}

QString Article::html() const { return inTable_ ? html_ + "</table>" : html_; }

void Article::title(const QString &text) {
  block(sized(15) + "font-weight:600; margin:0 0 4px 0", text.toHtmlEscaped());
}

void Article::section(const QString &text) {
  block(sized(11) + "font-weight:600; margin:10px 0 0 0; color:" + theme_.dim.name(),
        text.toUpper().toHtmlEscaped());
}

QString Article::sentence(QString text) const {
  static const QRegularExpression Register(R"(\$(\w+))");
  QSet<QString> told;
  for (qsizetype at = 0; subtarget_ != nullptr;) {
    const QRegularExpressionMatch match = Register.match(QString(text), at);
    if (!match.hasMatch())
      break;
    at = match.capturedEnd();
    const QString name = match.captured(1);
    const auto reg = std::ranges::find_if(subtarget_->registers, [&](const trace::Register &one) {
      return !one.assemblyName.empty() && name.compare(qt(one.name), Qt::CaseInsensitive) == 0;
    });
    if (reg != subtarget_->registers.end() && !told.contains(name))
      text.insert(at, " (" + qt(reg->assemblyName) + ")");
    told << name;
  }
  return text.toHtmlEscaped();
}

void Article::paragraph(const QString &text) {
  block("line-height:122%; margin:3px 0", sentence(text));
}

void Article::aside(const QString &text) {
  block(sized(12) + "margin:3px 0; color:" + theme_.dim.name(), text.toHtmlEscaped());
}

void Article::warning(const QString &label, const QString &text) {
  QString html = "<b>" + label.toHtmlEscaped() + "</b> ";
  const QStringList parts = text.count('`') % 2 == 0 ? text.split('`') : QStringList{text};
  for (qsizetype index = 0; index < parts.size(); ++index)
    html += index % 2 == 0 ? parts[index].toHtmlEscaped() : asCode(parts[index]);
  block(sized(12) + "margin:4px 0; color:" + theme_.amber.name(), html);
}

void Article::callout(const QString &text) {
  html_ = html() + "<table width=100% cellpadding=8 style=\"margin:2px 0 10px 0; background:" +
          theme_.tint(theme_.amber).name() + "\"><tr><td>" + text.toHtmlEscaped() +
          "</td></tr></table>";
  inTable_ = false;
}

void Article::code(const QString &text) {
  block(sized(12) + "margin:3px 0; font-family:'" + font::code().family() + "',monospace",
        text.toHtmlEscaped());
}

void Article::fact(const QString &name, const QString &value) {
  if (!value.isEmpty())
    row(name, {}, value);
}

QString Article::anchor(const QString &target, const QString &text) const {
  return "<a style=\"text-decoration:none; color:" + theme_.accent.name() + "\" href=\"" + target +
         "\">" + text.toHtmlEscaped() + "</a>";
}

void Article::link(const QString &name, replay::StepIndex step, const QString &value,
                   bool current) {
  row(name, "step:" + QString::number(step), value, current);
}

void Article::link(const QString &name, const analysis::Cause &cause, const QString &value,
                   bool current) {
  const QString target =
      QString(std::holds_alternative<trace::NodeId>(cause.subject) ? "cause:%1/node/%2"
                                                                   : "cause:%1/instruction/%2")
          .arg(cause.step)
          .arg(std::visit([](auto id) { return id.index(); }, cause.subject));
  block("line-height:115%; margin:5px 0; padding:0" +
            (current ? "; background:" + theme_.tint(theme_.accent, 0.12F).name() : ""),
        "<b>" + anchor(target, name) + "</b>&nbsp; " + sentence(value));
}

void Article::link(const QString &name, trace::InstructionId instruction, const QString &value) {
  row(name, instruction ? "instruction:" + QString::number(instruction.index()) : QString(), value);
}

void Article::link(const QString &name, trace::InstructionId instruction,
                   trace::VirtualRegister range, const QString &value, bool current) {
  const QString target =
      QString("overlap:%1/%2").arg(instruction.index()).arg(static_cast<std::uint32_t>(range));
  row(name, instruction ? target : QString(), value, current);
}

void Article::link(OnTheWay::Role role, const QString &name, trace::InstructionId instruction,
                   const QString &value) {
  cells("<span style=\"color:" + colourOf(role, theme_).name() + "\">" + signOf(role) +
            "</span>&nbsp;" +
            (instruction ? anchor("instruction:" + QString::number(instruction.index()), name)
                         : name.toHtmlEscaped()),
        asCode(value), false);
}

void Article::link(const QString &name, OperandId operand, const QString &value) {
  row(name, QString("operand:%1/%2").arg(operand.instruction.index()).arg(operand.index), value);
}

void Article::link(const QString &name, trace::FunctionId function, const QString &value) {
  row(name, "function:" + QString::number(function.index()), value);
}

static void follow(const QUrl &url, Session &session) {
  const QStringList parts = url.path().split('/');
  const std::size_t first = parts.front().toULongLong();
  const std::size_t last = parts.back().toULongLong();
  if (url.scheme() == "overlap") {
    session.select(trace::InstructionId(first));
    session.selectAlso(
        analysis::Value{analysis::Value::Kind::Virtual, static_cast<std::uint32_t>(last)});
  } else if (url.scheme() == "step")
    session.goTo(first);
  else if (url.scheme() == "operand")
    session.select(OperandId{trace::InstructionId(first), static_cast<std::uint32_t>(last)});
  else if (url.scheme() == "function")
    session.openFunction(trace::FunctionId(first));
  else if (url.scheme() == "instruction")
    session.select(trace::InstructionId(first));
  else if (parts.contains("node"))
    session.goToCause({.step = first, .subject = trace::NodeId(last)});
  else
    session.goToCause({.step = first, .subject = trace::InstructionId(last)});
}

ArticleView::ArticleView(Session &session) {
  setFrameShape(QFrame::NoFrame);
  setOpenLinks(false);
  const auto fitText = [this] { setFont(font::prose(TextSize::scaled(13))); };
  connect(&TextSize::instance(), &TextSize::changed, this, fitText);
  fitText();
  setMinimumHeight(60);
  document()->setDocumentMargin(11);
  // The links of an article lead into its own timeline.
  connect(&session, &Session::functionChanged, this,
          [this, &session] { display(Article(session.theme())); });
  connect(this, &QTextBrowser::anchorClicked, &session, [&session](const QUrl &url) {
    if (session.cursor() == nullptr)
      return;
    // Later, as going to a step replaces the text that is being clicked.
    QTimer::singleShot(0, &session, [&session, url, timeline = session.cursor()->sharedTimeline()] {
      if (session.cursor() == nullptr || session.cursor()->sharedTimeline() != timeline)
        return;
      follow(url, session);
    });
  });
}

bool ArticleView::viewportEvent(QEvent *event) {
  if (event->type() != QEvent::ToolTip)
    return QTextBrowser::viewportEvent(event);
  const auto *help = static_cast<QHelpEvent *>(event);
  const int position = document()->documentLayout()->hitTest(
      help->pos() + QPoint(0, verticalScrollBar()->value()), Qt::ExactHit);
  const QTextBlock paragraph = document()->findBlock(position);
  const QString text = explainTermAt(paragraph.text(), position - paragraph.position());
  QToolTip::showText(help->globalPos(),
                     text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal),
                     this);
  return true;
}

} // namespace cglens::views
