// The Experiment menu: the two labs, and the CFG workbench.
#pragma once

#include "app/window/controller.h"

namespace cglens::app {

class ExperimentController : public Controller {
public:
  /// `label` says so while an experiment is on show.
  ExperimentController(const WindowParts &parts, Banner &label);

  /// The workbench's edits that fit the selection.
  QList<QAction *> contextActions() const;
  /// Brings the label up to date.
  void showExperiment();

private:
  void compileWithoutStep();
  /// Asks for whatever the selection does not settle.
  void prepareEdit(trace::Utility utility);
  void applyEdit(const trace::WorkbenchEdit &order);
  void undoEdit();
  void compileOn();

  Banner &label_;
  views::Worker labOpener_;
  QList<QAction *> editActions_; ///< Their data is the utility.
  QAction *omit_ = nullptr;
};

} // namespace cglens::app
