#include "app/window/files/start_page.h"

#include "app/helpers/lesson_input.h"
#include "app/helpers/recorder_job.h"
#include "app/window/look.h"
#include "views/panes/pane.h"

#include "app/helpers/unsaved_text.h"
#include <QDir>
#include <QHeaderView>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPushButton>

namespace cglens::app {
namespace {

using views::PlainLabel;

class ListPane : public views::Pane {
public:
  ListPane(const QString &title, QTreeWidget *list) : Pane(title) {
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setAccessibleName(title);
    list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->viewport()->setCursor(Qt::PointingHandCursor);
    body().addWidget(list);
    setMinimumHeight(150);
  }
};

void addRow(QTreeWidget *list, const QString &name, const QString &detail, const QString &value) {
  auto *item = new QTreeWidgetItem(list, {name, detail});
  item->setData(0, Qt::UserRole, value);
  item->setForeground(1, QColor(0x7D8799)); // Readable on both themes.
  item->setToolTip(1, Qt::convertFromPlainText(detail, Qt::WhiteSpaceNormal));
}

/// By one click, or by the keyboard.
template <class Choose> void onChoice(QTreeWidget *list, Choose choose) {
  const auto chosen = [list, choose](const QTreeWidgetItem *item) {
    if (list->isVisible() && item->data(0, Qt::UserRole).isValid())
      choose(item->data(0, Qt::UserRole).toString());
  };
  QObject::connect(list, &QTreeWidget::itemClicked, list, chosen);
  QObject::connect(list, &QTreeWidget::itemActivated, list, chosen);
}

} // namespace

QString exampleSummary(const QString &file) {
  return readResource(":/examples/" + file).section("SHOWS: ", 1).section('\n', 0, 0);
}

StartPage::StartPage() : recent_(new QTreeWidget), editorPlace_(new QVBoxLayout) {
  onChoice(recent_, [this](const QString &path) { Q_EMIT fileChosen(path); });
  auto *lessons = new QTreeWidget;
  for (const QString &path : builtInLessons())
    addRow(lessons, views::readLesson(path).title, {}, path);
  onChoice(lessons, [this](const QString &path) { Q_EMIT fileChosen(path); });
  auto *lists = new QHBoxLayout;
  lists->setSpacing(12);
  lists->addWidget(new ListPane("Lessons", lessons), 1);
  lists->addWidget(new ListPane("Recent files", recent_), 1);
  if (canRecord())
    lists->addWidget(new ListPane("All examples", makeExamples()), 2);

  auto *column = new QWidget;
  column->setMaximumWidth(1080);
  auto *stack = new QVBoxLayout(column);
  stack->setSpacing(10);
  stack->addLayout(makeHeader());
  stack->addLayout(editorPlace_, 1);
  if (canRecord()) {
    stack->addWidget(new PlainLabel("section", "OR START WITH AN EXAMPLE"));
    stack->addLayout(makeCards());
  } else {
    stack->addWidget(new PlainLabel(
        "faint", "This is the viewer. It opens saved traces and lessons, and does not record."));
  }

  stack->addLayout(lists, 1);

  auto *page = new QWidget;
  auto *centred = new QHBoxLayout(page);
  centred->setContentsMargins(24, 8, 24, 6);
  centred->addWidget(column);
  setWidget(page);
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
}

QTreeWidget *StartPage::makeExamples() {
  auto *examples = new QTreeWidget;
  const QStringList files = QDir(":/examples").entryList(QDir::Files, QDir::Name);
  for (const QString &file : files)
    addRow(examples, file, exampleSummary(file), file);
  onChoice(examples, [this](const QString &file) { Q_EMIT exampleChosen(file, {}); });
  return examples;
}

QLayout *StartPage::makeHeader() {
  auto *logo = new QLabel;
  logo->setPixmap(themedIcon("cglens", views::Theme::light()).pixmap(64));
  auto *words = new QVBoxLayout;
  words->setSpacing(0);
  words->addWidget(new PlainLabel("name", "cglens"));
  words->addWidget(
      new PlainLabel("lead", "Start from a line of assembly, and see why LLVM put it there."));
  auto *browse = new QPushButton("Open a file…");
  browse->setProperty("role", "primary");
  browse->setMinimumHeight(34);
  connect(browse, &QPushButton::clicked, this, &StartPage::browseRequested);
  auto *opening = new QVBoxLayout;
  opening->setSpacing(4);
  opening->addWidget(browse);
  opening->addWidget(new PlainLabel("faint", canRecord()
                                                 ? "or drop IR, MIR, source, a log or a trace"
                                                 : "or drop a trace or a lesson"));

  auto *header = new QHBoxLayout;
  header->setSpacing(16);
  header->addWidget(logo);
  header->addLayout(words, 1);
  header->addLayout(opening);
  return header;
}

QLayout *StartPage::makeCards() {
  constexpr int Columns = 3;
  auto *grid = new QGridLayout;
  const QJsonArray featured =
      QJsonDocument::fromJson(readResource(":/featured.json").toUtf8()).array();
  for (int index = 0; index < featured.size(); ++index) {
    const QJsonObject example = featured[index].toObject();
    auto *card = new QPushButton;
    card->setProperty("role", "card");
    card->setObjectName(example["file"].toString());
    card->setAccessibleName(example["title"].toString());
    card->setCursor(Qt::PointingHandCursor);
    auto *lines = new QVBoxLayout(card);
    lines->setContentsMargins(16, 9, 12, 9);
    lines->setSpacing(2);
    lines->addWidget(new PlainLabel("topic", example["topic"].toString()));
    lines->addWidget(new PlainLabel("card-title", example["title"].toString()));
    lines->addWidget(new PlainLabel("faint", example["text"].toString()));
    connect(card, &QPushButton::clicked, this, [this, example] {
      Q_EMIT exampleChosen(example["file"].toString(), example["at"].toString());
    });
    grid->addWidget(card, index / Columns, index % Columns);
  }
  return grid;
}

void StartPage::setEditor(QWidget *editor) {
  auto *frame = new QFrame;
  frame->setProperty("role", "pane");
  frame->setMinimumHeight(130);
  auto *inside = new QVBoxLayout(frame);
  inside->setContentsMargins(1, 6, 1, 2);
  inside->addWidget(editor);
  frame->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
  editorPlace_->addWidget(frame);
  setFocusProxy(editor);
}

void StartPage::setRecentFiles(const QStringList &paths) {
  recent_->clear();
  for (const QString &path : paths)
    addRow(recent_, QFileInfo(path).fileName(),
           isPasted(path) ? "not saved, from " + QLocale().toString(QFileInfo(path).lastModified(),
                                                                    QLocale::ShortFormat)
                          : QFileInfo(path).path(),
           path);
  if (paths.isEmpty())
    (new QTreeWidgetItem(recent_, {"None yet"}))->setDisabled(true);
}

} // namespace cglens::app
