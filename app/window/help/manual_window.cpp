#include "app/window/help/manual_window.h"

#include "app/window/look.h"
#include "views/text_size.h"

#include <QAbstractTextDocumentLayout>
#include <QFontDatabase>
#include <QScreen>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace cglens::app {
namespace {

/// What a link calls the heading.
QString anchorOf(const QString &heading) {
  return heading.toLower().remove(QRegularExpression(R"([^\w -])")).replace(' ', '-');
}

void restyle(QTextDocument &document, const QPalette &palette) {
  QTextCursor cursor(&document);
  cursor.beginEditBlock(); // Or the page is laid out again at each change.
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    QTextBlockFormat format = block.blockFormat();
    format.setTopMargin(format.headingLevel() > 1 ? 20
                        : block.textList() != nullptr || format.nonBreakableLines() ||
                                QTextCursor(block).currentTable() != nullptr
                            ? 0
                            : 9);
    format.setLineHeight(118, QTextBlockFormat::ProportionalHeight);
    QTextCursor(block).setBlockFormat(format);
    for (const QTextLayout::FormatRange &run : block.textFormats())
      if (run.format.fontFixedPitch() ||
          run.format.font().family() ==
              QFontDatabase::systemFont(QFontDatabase::FixedFont).family()) {
        QTextCharFormat code;
        code.setFontFamilies(views::font::code().families());
        code.setProperty(QTextFormat::FontPixelSize, views::TextSize::scaled(12));
        cursor.setPosition(block.position() + run.start);
        cursor.setPosition(cursor.position() + run.length, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(code);
      }
  }
  for (QTextFrame *frame : document.rootFrame()->childFrames())
    if (auto *table = qobject_cast<QTextTable *>(frame)) {
      QTextTableFormat format = table->format();
      format.setBorderCollapse(true);
      format.setBorderBrush(palette.window());
      format.setCellPadding(4);
      table->setFormat(format);
    }
  cursor.endEditBlock();
}

} // namespace

ManualWindow::ManualWindow(QWidget *parent)
    : QDialog(parent), contents_(new QListWidget), page_(new QTextBrowser) {
  setWindowTitle("The manual – cglens");
  resize(QSize(1080, 800).boundedTo(screen()->availableSize() * 0.9));
  // The README's table gives the pages, and their order.
  static const QRegularExpression Entry(R"(^\| \[(.+?)\]\(docs/(.+?)\))",
                                        QRegularExpression::MultilineOption);
  const QString readme = readResource(":/manual/README.md");
  for (const QRegularExpressionMatch &entry : Entry.globalMatch(readme))
    (new QListWidgetItem(entry.captured(1), contents_))->setData(Qt::UserRole, entry.captured(2));
  contents_->setAccessibleName("Contents");
  page_->setAccessibleName("Manual");
  page_->setOpenLinks(false);
  page_->setFrameShape(QFrame::NoFrame);
  page_->document()->setDocumentMargin(20);
  auto *row = new QHBoxLayout(this);
  row->addWidget(contents_, 1);
  row->addWidget(page_, 4);

  connect(contents_, &QListWidget::currentRowChanged, this, &ManualWindow::showPage);
  connect(&views::TextSize::instance(), &views::TextSize::changed, this, &ManualWindow::showPage,
          Qt::QueuedConnection);
  connect(page_, &QTextBrowser::anchorClicked, this, &ManualWindow::goTo, Qt::QueuedConnection);
  goTo({"window.md"});
}

void ManualWindow::showPage() {
  if (contents_->currentItem() == nullptr)
    return;
  static const QRegularExpression Picture(R"(^!\[.*$)", QRegularExpression::MultilineOption);
  page_->setMarkdown(
      readResource(":/manual/docs/" + contents_->currentItem()->data(Qt::UserRole).toString())
          .remove(Picture));
  restyle(*page_->document(), palette());
}

void ManualWindow::goTo(const QUrl &link) {
  for (int row = 0; row < contents_->count(); ++row)
    if (contents_->item(row)->data(Qt::UserRole) == link.path())
      contents_->setCurrentRow(row);
  for (QTextBlock block = page_->document()->begin(); block.isValid(); block = block.next())
    if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == link.fragment())
      page_->verticalScrollBar()->setValue(
          qRound(page_->document()->documentLayout()->blockBoundingRect(block).top()));
}

} // namespace cglens::app
