// The table of the open module's functions. It leads to one of them, or to two side by side.
#pragma once

#include "app/window/emission/function_table.h"
#include "views/panes/pane.h"
#include "views/session.h"

#include <QDialog>
#include <QPushButton>

namespace cglens::app {

class FunctionDialog : public QDialog {
  Q_OBJECT

public:
  /// It follows the session's trace as that grows or is replaced.
  FunctionDialog(const views::Session &session, QWidget *parent);

Q_SIGNALS:
  void chosen(cglens::trace::FunctionId function);
  void pairChosen(const cglens::analysis::FunctionStats &a,
                  const cglens::analysis::FunctionStats &b);

protected:
  /// Keys that the filter has no use for work the table.
  void keyPressEvent(QKeyEvent *event) override;

private:
  void refresh();
  void choose(const QModelIndex &row);

  const views::Session &session_;
  FunctionTable *table_;
  views::PlainLabel *status_;
  QPushButton *compare_;
};

} // namespace cglens::app
