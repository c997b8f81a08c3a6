#include "app/window/editing/code_edit.h"

#include "views/text_size.h"

#include <QSyntaxHighlighter>

namespace cglens::app {

using views::Theme;

std::vector<Diagnostic> diagnosticsIn(const QString &messages, const QString &path) {
  static const QRegularExpression Pattern(
      R"(^(?:error: )?(.+?):(\d+):(\d+): (?:(?:fatal )?(error|warning|note): )?(.*)$)");
  static const QRegularExpression Included(R"(^In file included from (.+):(\d+):$)");
  const QString name = QFileInfo(path).fileName();
  std::vector<Diagnostic> all;
  int includedAt = 0;
  for (const QString &text : messages.split('\n')) {
    if (const auto match = Included.match(text);
        match.hasMatch() && match.captured(1).endsWith(name))
      includedAt = match.captured(2).toInt();
    const QRegularExpressionMatch match = Pattern.match(text);
    if (!match.hasMatch() || match.captured(4) == "note")
      continue;
    const bool isError = match.captured(4) != "warning";
    const QString file = QFileInfo(match.captured(1)).fileName();
    if (file == name)
      all.push_back(
          {match.captured(2).toInt(), match.captured(3).toInt(), isError, match.captured(5)});
    else if (includedAt != 0)
      all.push_back(
          {includedAt, 1, isError, file + ":" + match.captured(2) + ": " + match.captured(5)});
  }
  return all;
}

class CodeEdit::Highlighter : public QSyntaxHighlighter {
public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

  void setLook(const Theme &theme, views::Tone tone) {
    if (const std::pair look(&theme, tone); std::exchange(look_, look) != look)
      rehighlight();
  }

protected:
  void highlightBlock(const QString &text) override {
    const auto [theme, tone] = look_;
    const bool comment =
        tone == views::Tone::Code && (text.startsWith(';') || text.startsWith("# "));
    for (const views::Accent &accent : accentsOf(text, comment ? views::Tone::Faint : tone)) {
      QTextCharFormat format;
      format.setForeground(colourOf(accent.ink, *theme));
      if (accent.ink == views::Ink::Keyword)
        format.setFontWeight(QFont::DemiBold);
      setFormat(static_cast<int>(accent.from), static_cast<int>(accent.to - accent.from), format);
    }
  }

private:
  std::pair<const Theme *, views::Tone> look_{&Theme::light(), views::Tone::Source};
};

CodeEdit::CodeEdit() : gutter_(new QWidget(this)), highlighter_(new Highlighter(document())) {
  setFrameShape(QFrame::NoFrame);
  setLineWrapMode(NoWrap);
  setAccessibleName("Code");
  gutter_->installEventFilter(this);
  connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
  connect(this, &QPlainTextEdit::blockCountChanged, this, [this] { resizeEvent(nullptr); });
  connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeEdit::decorate);
}

QString CodeEdit::text() const {
  return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void CodeEdit::setLook(const Theme &theme, views::Tone tone) {
  theme_ = &theme;
  QFont face = views::font::code();
  face.setPixelSize(views::TextSize::scaled(face.pixelSize()));
  setFont(face);
  setTabStopDistance(4 * QFontMetricsF(face).horizontalAdvance(' '));
  highlighter_->setLook(theme, tone);
  resizeEvent(nullptr);
  decorate();
}

void CodeEdit::setDiagnostics(const std::vector<Diagnostic> &diagnostics) {
  diagnostics_ = diagnostics;
  places_.clear();
  for (const Diagnostic &one : diagnostics) {
    const QTextBlock block =
        document()->findBlockByNumber(std::clamp(one.line, 1, blockCount()) - 1);
    QTextCursor &place = places_.emplace_back(block);
    place.setPosition(block.position() +
                      std::clamp(one.column - 1, 0, std::max(0, block.length() - 2)));
    place.movePosition(QTextCursor::EndOfWord, QTextCursor::KeepAnchor);
    if (!place.hasSelection() && !place.atBlockEnd())
      place.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
  }
  decorate();
  viewport()->update();
}

void CodeEdit::setColours(const std::map<int, QColor Theme::*> &byLine) {
  colours_.clear();
  for (const auto &[number, colour] : byLine)
    if (const QTextBlock block = document()->findBlockByNumber(number - 1); block.isValid())
      colours_.emplace_back(QTextCursor(block), colour);
  decorate();
}

void CodeEdit::goToLine(int number) {
  if (const QTextBlock block = document()->findBlockByNumber(number - 1);
      block.isValid() && number != line()) {
    QTextCursor place(block);
    place.movePosition(QTextCursor::EndOfBlock);
    setTextCursor(place);
    if (!viewport()->rect().adjusted(0, 30, 0, -30).contains(0, cursorRect().center().y()))
      centerCursor();
  }
}

void CodeEdit::decorate() {
  QList<QTextEdit::ExtraSelection> all;
  const auto wash = [&](QTextCursor place, const QColor &colour) {
    place.clearSelection();
    QTextCharFormat &format = all.emplaceBack(QTextEdit::ExtraSelection{place}).format;
    format.setBackground(colour);
    format.setProperty(QTextFormat::FullWidthSelection, true);
  };
  for (const auto &[place, colour] : colours_)
    wash(place,
         theme_->tint(theme_->*colour, place.block() == textCursor().block() ? 0.2F : 0.09F));
  for (std::size_t index = 0; index < places_.size(); ++index) {
    const QColor colour = diagnostics_[index].isError ? theme_->red : theme_->amber;
    wash(places_[index], theme_->tint(colour, 0.12F));
    QTextCharFormat &format = all.emplaceBack(QTextEdit::ExtraSelection{places_[index]}).format;
    format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    format.setUnderlineColor(colour);
  }
  setExtraSelections(all);
}

QRectF CodeEdit::rectOf(const QTextBlock &block) const {
  return blockBoundingGeometry(block).translated(contentOffset());
}

void CodeEdit::paintEvent(QPaintEvent *event) {
  QPlainTextEdit::paintEvent(event);
  QPainter painter(viewport());
  painter.setFont(views::font::prose(views::TextSize::scaled(11)));
  std::set<int> told;
  for (std::size_t index = 0; index < places_.size(); ++index) {
    const QTextBlock block = places_[index].block();
    QRectF room = rectOf(block);
    if (!told.insert(block.blockNumber()).second || block.lineCount() == 0 ||
        !room.intersects(viewport()->rect()))
      continue;
    room.setHeight(fontMetrics().height());
    room.setLeft(room.left() + block.layout()->lineAt(0).naturalTextWidth() + 20);
    room.setRight(viewport()->width() - 4);
    painter.setPen(diagnostics_[index].isError ? theme_->red : theme_->amber);
    painter.drawText(room, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(diagnostics_[index].message, Qt::ElideRight,
                                                      qFloor(room.width())));
  }
}

void CodeEdit::paintGutter() {
  QPainter painter(gutter_);
  painter.fillRect(gutter_->rect(), theme_->surface);
  painter.setFont(font());
  for (QTextBlock block = firstVisibleBlock();
       block.isValid() && rectOf(block).top() < gutter_->height(); block = block.next()) {
    const bool faulty = std::ranges::count(places_, block, &QTextCursor::block) > 0;
    painter.setPen(faulty ? theme_->red : theme_->dim);
    painter.drawText(QRectF(0, rectOf(block).top(), gutter_->width() - 10, fontMetrics().height()),
                     Qt::AlignRight, QString::number(block.blockNumber() + 1));
  }
}

bool CodeEdit::eventFilter(QObject *watched, QEvent *event) {
  if (watched != gutter_ || event->type() != QEvent::Paint)
    return QPlainTextEdit::eventFilter(watched, event);
  paintGutter();
  return true;
}

void CodeEdit::resizeEvent(QResizeEvent *event) {
  if (event != nullptr)
    QPlainTextEdit::resizeEvent(event);
  const int width =
      fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + 18;
  setViewportMargins(width, 0, 0, 0);
  gutter_->setGeometry(contentsRect().left(), contentsRect().top(), width, viewport()->height());
}

// The window would take the key for saving the trace.
bool CodeEdit::event(QEvent *event) {
  if (event->type() != QEvent::ShortcutOverride ||
      !static_cast<QKeyEvent *>(event)->matches(QKeySequence::Save))
    return QPlainTextEdit::event(event);
  event->accept();
  return true;
}

void CodeEdit::keyPressEvent(QKeyEvent *event) {
  if (event->matches(QKeySequence::Save))
    return Q_EMIT saveRequested();
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
    return QPlainTextEdit::keyPressEvent(event);
  static const QRegularExpression Indent(R"(^[ \t]*)");
  insertPlainText(
      "\n" +
      Indent.match(textCursor().block().text().left(textCursor().positionInBlock())).captured());
  ensureCursorVisible();
}

} // namespace cglens::app
