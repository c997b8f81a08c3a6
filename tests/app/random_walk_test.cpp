// Clicks and keys at random, in every window that they open. scripts/sanitize runs it at length,
// with CGLENS_SEED and CGLENS_MOVES.
#include "tests/support/window_driver.h"

#include "tests/support/tools.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QDialog>
#include <QDir>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPointer>
#include <QTest>
#include <QTimer>

#include <QPlainTextEdit>
#include <random>

namespace cglens::test {
namespace {

class Walker {
public:
  explicit Walker(unsigned seed) : random_(seed) {
    // A menu that is run with exec() holds the walk until it closes.
    QObject::connect(&usher_, &QTimer::timeout, [this] { leavePopup(); });
    usher_.start(30);
  }

  WindowDriver &driver() { return driver_; }

  void move() {
    if (below(40) == 0 || driver_.window().session().cursor() == nullptr)
      openSomething();
    if (below(25) == 0)
      switchFunction();
    if (auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget()))
      answer(*dialog);
    else if (const QPointer window = chooseWindow(); below(2) == 0)
      click(*window);
    else
      press(*window);
    // Nothing waits for the window to settle. Some moves come before it has seen any event at all.
    if (below(4) != 0)
      QTest::qWait(below(4) == 0 ? below(40) : 0);
  }

private:
  int below(qsizetype bound) {
    return static_cast<int>(random_() % static_cast<std::size_t>(bound));
  }
  template <class T> T oneOf(const QList<T> &all) { return all[below(all.size())]; }

  /// The walk may edit and save it.
  static QString copyOf(const QString &path) {
    return writeFile(QFileInfo(path).fileName(), readFile(path));
  }

  void openSomething() {
    const QDir lessons(":/lessons");
    if (below(6) == 0 && driver_.window().session().cursor() != nullptr)
      return driver_.window().open({lessons.filePath(oneOf(lessons.entryList({"*.cglesson"})))});
    const QString path =
        copyOf(below(5) == 0 ? input("constructs.cpp")
                             : example(oneOf(QDir(example({})).entryList(QDir::Files))));
    if (driver_.window().session().cursor() != nullptr && below(2) == 0)
      return driver_.window().open({path});
    driver_.openAtEnd(path);
    if (const replay::Cursor *cursor = driver_.window().session().cursor();
        cursor != nullptr && below(4) != 0)
      driver_.window().session().goTo(random_() % cursor->timeline().size());
  }

  void switchFunction() {
    if (const trace::Reader *trace = driver_.window().session().trace();
        trace != nullptr && !trace->functions().empty())
      if (const trace::FunctionEntry &function =
              trace->functions()[random_() % trace->functions().size()];
          function.finished)
        driver_.window().document().openFunction(function.id);
  }

  QWidget *chooseWindow() {
    QList<QWidget *> others;
    for (QWidget *child : driver_.window().findChildren<QWidget *>())
      if (child->isWindow() && child->isVisible() && child->windowType() != Qt::Popup &&
          child->windowType() != Qt::ToolTip)
        others << child;
    if (!others.isEmpty() && below(12) == 0)
      others.takeFirst()->close();
    return others.isEmpty() || below(3) == 0 ? &driver_.window() : others.back();
  }

  void answer(QDialog &dialog) {
    const auto *files = qobject_cast<QFileDialog *>(&dialog);
    if (below(4) == 0)
      return dialog.reject();
    if (auto *line = dialog.findChild<QLineEdit *>(); line != nullptr && files != nullptr)
      line->setText(
          files->acceptMode() == QFileDialog::AcceptOpen
              ? copyOf(oneOf(examples()))
              : scratch(QString("saved-%1.").arg(++saved_) +
                        oneOf<QString>({"svg", "png", "pdf", "dot", "html", "md", "cgtrace"})));
    else if (line != nullptr && dialog.findChild<QComboBox *>() == nullptr)
      line->setText(words());
    else if (auto *lines = dialog.findChild<QPlainTextEdit *>())
      lines->setPlainText(words());
    dialog.accept();
  }

  QString words() {
    return oneOf<QString>({"bb.0", "SU(1)", "%0", "kind sched", "opcode *", "<b>é&", "COPY", ""});
  }

  void leavePopup() {
    QWidget *popup = QApplication::activePopupWidget();
    const auto *menu = qobject_cast<QMenu *>(popup);
    const QPointer action = menu != nullptr && !menu->isEmpty() ? oneOf(menu->actions()) : nullptr;
    if (popup != nullptr)
      popup->close();
    if (action && action->text() != "Quit")
      action->trigger();
  }

  void click(QWidget &window) {
    const QPoint spot(below(window.width()), below(window.height()));
    QPointer<QWidget> target = window.childAt(spot);
    if (QList<QAbstractButton *> buttons = window.findChildren<QAbstractButton *>();
        below(5) == 0) {
      buttons.removeIf([](const QWidget *button) { return !button->isVisible(); });
      if (!buttons.isEmpty())
        QTest::mouseClick(oneOf(buttons), Qt::LeftButton);
      return;
    }
    if (!target)
      return;
    const QPoint inside = target->mapFrom(&window, spot);
    const int how = below(8);
    if (how == 0) {
      QTest::mouseDClick(target, Qt::LeftButton, {}, inside);
    } else if (how == 1) {
      QContextMenuEvent asked(QContextMenuEvent::Mouse, inside, target->mapToGlobal(inside));
      QApplication::sendEvent(target, &asked);
    } else {
      QTest::mouseClick(target, Qt::LeftButton, how == 2 ? Qt::ControlModifier : Qt::NoModifier,
                        inside);
    }
  }

  /// Any key that the window has, or one that its widgets take.
  void press(QWidget &window) {
    window.activateWindow();
    QList<QAction *> actions = window.findChildren<QAction *>();
    actions.removeIf([](const QAction *one) {
      return one->text() == "Quit" || one->text() == "Start page" || one->menu() != nullptr ||
             !one->isEnabled();
    });
    if (auto *line = qobject_cast<QLineEdit *>(QApplication::focusWidget());
        line != nullptr && below(2) == 0) {
      line->setText(words());
      QTest::keyClick(line, Qt::Key_Return);
    } else if (auto *code = qobject_cast<QPlainTextEdit *>(QApplication::focusWidget());
               code != nullptr && below(2) == 0) {
      code->insertPlainText(oneOf<QString>({"\n", " ", "x", "int more(void) { return 1; }\n"}));
    } else if (actions.isEmpty() || below(3) == 0) {
      QTest::keyClick(window.windowHandle(),
                      oneOf<Qt::Key>({Qt::Key_Down, Qt::Key_Down, Qt::Key_Up, Qt::Key_Return,
                                      Qt::Key_Tab, Qt::Key_Right, Qt::Key_Left, Qt::Key_PageDown}));
    } else if (QAction *action = oneOf(actions); action->shortcut().isEmpty()) {
      action->trigger();
    } else {
      QTest::keySequence(window.windowHandle(), action->shortcut());
    }
  }

  std::mt19937 random_;
  WindowDriver driver_;
  QTimer usher_;
  int saved_ = 0;
};

TEST_CASE("the window lives through a random walk of clicks and keys", "[walk]") {
  const int moves = qEnvironmentVariable("CGLENS_MOVES", "200").toInt();
  const unsigned seed = qEnvironmentVariable("CGLENS_SEED", "9").toUInt();
  CAPTURE(seed);
  Walker walker(seed);
  std::set<std::pair<std::string, replay::StepIndex>> visited;
  for (int move = 0; move < moves; ++move) {
    walker.move();
    if (const replay::Cursor *cursor = walker.driver().window().session().cursor())
      visited.emplace(cursor->timeline().info().name, cursor->index());
  }
  CHECK(std::ssize(visited) > moves / 30);
  walker.driver().open(example("inserter-select-diamond-sparc.ll"));
  CHECK(walker.driver().cursor().timeline().trace().run().triple.starts_with("sparc"));
}

} // namespace
} // namespace cglens::test
