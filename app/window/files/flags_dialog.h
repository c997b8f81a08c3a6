// Lets a person choose the target, CPU, level, flags and function of a recording.
#pragma once

#include "app/helpers/recorder_job.h"
#include "engine/input/run_line.h"
#include "views/worker.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>

namespace cglens::app {

class FlagsDialog : public QDialog {
  Q_OBJECT

public:
  /// `inputTriple` is the target that the input has without a flag, if that is known.
  FlagsDialog(RecordOptions options, QString inputTriple, const QStringList &functions,
              QWidget *parent);

  ~FlagsDialog() override;

  RecordOptions options() const;

private:
  QString recorder() const;
  void offerRunLines(QFormLayout &form);

  void addPlugin();
  void offerArchitectures();
  void offerCpus();

  RecordOptions options_;
  QString inputTriple_;
  bool forClang_ = false;
  std::vector<input::RunLine> runLines_;
  unsigned runLine_ = 0; ///< The one that is chosen, from 1.
  QComboBox *triple_;
  QComboBox *cpu_;
  QComboBox *level_;
  QLineEdit *others_;
  QComboBox *function_;
  QComboBox *recorder_;
  QCheckBox *verify_;
  views::Worker architectureLister_;
  views::Worker cpuLister_;
};

/// `last` is a recording of the same input, for its target and its functions. It may be null.
void askForFlags(QWidget &parent, const RecordOptions &options, const trace::Reader *last,
                 const std::function<void(const RecordOptions &)> &use);

} // namespace cglens::app
