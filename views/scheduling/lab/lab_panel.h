// The lab's controls, and the table of orders that have been tried.
#pragma once

#include "views/panes/pane.h"
#include "views/scheduling/lab/lab_model.h"

#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <QTreeWidget>

namespace cglens::views {

class LabPanel : public Pane {
  Q_OBJECT

public:
  LabPanel(Session &session, LabModel &model);

Q_SIGNALS:
  void compileRequested();

private:
  void addSettings(QVBoxLayout &stack);
  void addSchedulers(QVBoxLayout &stack);
  void showSettings();
  void showLatency();
  void refresh();

  Session &session_;
  LabModel &model_;
  QCheckBox *clusters_;
  QCheckBox *cpu_;
  QComboBox *direction_;
  QComboBox *unit_;
  QSpinBox *latency_;
  QListWidget *ready_;
  QTreeWidget *results_ = nullptr;
  QPushButton *undo_ = nullptr;
  QPushButton *clone_ = nullptr;
  QPushButton *copy_ = nullptr;
  QPushButton *compile_ = nullptr;
};

} // namespace cglens::views
