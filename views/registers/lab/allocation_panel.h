// The allocation lab's controls, and the table that compares its colourings with LLVM's.
#pragma once

#include "views/panes/pane.h"
#include "views/registers/lab/allocation_model.h"

#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <QTreeWidget>

namespace cglens::views {

class AllocationPanel : public Pane {
public:
  AllocationPanel(AllocationModel &model, const Theme &theme);

private:
  void addRules(QVBoxLayout &stack);
  void addPalette(QVBoxLayout &stack);
  void showPalette();
  void showResults();
  void refresh();

  AllocationModel &model_;
  const Theme &theme_;
  QComboBox *graphs_;
  QSpinBox *registers_;
  QCheckBox *fixed_;
  QListWidget *palette_;
  QTreeWidget *results_ = nullptr;
  QList<QPushButton *> byHand_;
  QPushButton *back_ = nullptr;
  QPushButton *forth_ = nullptr;
  PlainLabel *place_;
};

} // namespace cglens::views
