// The manual's pages, which are built in, less their pictures.
#pragma once

#include <QDialog>
#include <QListWidget>
#include <QTextBrowser>

namespace cglens::app {

class ManualWindow : public QDialog {
  Q_OBJECT

public:
  explicit ManualWindow(QWidget *parent);

  /// As in a link between pages: "window.md", "window.md#keys" or "#keys".
  void goTo(const QUrl &link);

private:
  void showPage();

  QListWidget *contents_;
  QTextBrowser *page_;
};

} // namespace cglens::app
