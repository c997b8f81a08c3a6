#include "app/window/files/flags_dialog.h"

#include "app/helpers/files.h"
#include "app/window/files/flag_choice.h"
#include "engine/input/source_file.h"
#include "engine/trace/language.h"
#include "targets/target.h"
#include "views/thing.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QPushButton>
#include <QSettings>

namespace cglens::app {
namespace {

QComboBox *choices(const QString &name, const QStringList &items, const QString &chosen,
                   const QString &whenEmpty) {
  auto *box = new QComboBox;
  box->setObjectName(name);
  box->setEditable(true);
  box->setInsertPolicy(QComboBox::NoInsert);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->addItems(items);
  box->setCurrentIndex(box->findText(chosen));
  box->setCurrentText(chosen);
  box->lineEdit()->setPlaceholderText(whenEmpty);
  return box;
}

/// Empty if it cannot be read. Recording it will say why.
input::Source sourceOf(const QString &input) try {
  return input::readSource(nativePath(rereadable(input)), input.toStdString());
} catch (const std::runtime_error &) {
  return {};
}

/// The inverse of QProcess::splitCommand.
QString joinCommand(QStringList words) {
  for (QString &word : words)
    if (word.replace('"', R"(""")").contains(' '))
      word = '"' + word + '"';
  return words.join(' ');
}

} // namespace

FlagsDialog::FlagsDialog(RecordOptions options, QString inputTriple, const QStringList &functions,
                         QWidget *parent)
    : QDialog(parent), options_(std::move(options)), inputTriple_(std::move(inputTriple)) {
  const input::Source source =
      options_.text ? input::sourceFrom(options_.input.toStdString(), options_.text->toStdString())
                    : sourceOf(options_.input);
  std::vector<std::string> given;
  std::ranges::transform(options_.flags, std::back_inserter(given), &QString::toStdString);
  const trace::Language language = input::languageOf(options_.input.toStdString(), source, given);
  forClang_ = trace::usesClang(language);
  if (language != trace::Language::Bitcode)
    runLines_ = runLinesOf(source.text, forClang_ ? input::Tool::Clang : input::Tool::Llc);
  const FlagChoice choice = splitFlags(options_.flags, forClang_);
  QStringList triples;
  for (const targets::Target &target : targets::allTargets())
    for (const std::string_view triple : target.triples)
      triples << views::qt(triple);
  QStringList levels{"-O0", "-O1", "-O2", "-O3"};
  if (forClang_)
    levels << "-Os" << "-Oz";

  triple_ = choices("target", triples, choice.triple, "The input's own");
  cpu_ = choices("cpu", {}, choice.cpu, "The target's default");
  level_ = choices("level", levels,
                   choice.level.isEmpty() ? levels[forClang_ ? 0 : 2] : choice.level, {});
  level_->setEditable(false);
  others_ = new QLineEdit(joinCommand(choice.others));
  others_->setObjectName("flags");
  others_->setPlaceholderText(forClang_ ? "For example -g -DNDEBUG"
                                        : "For example -pre-RA-sched=list-ilp");
  function_ = choices("function", functions, options_.functions.value(0), "All");
  recorder_ = choices("recorder", recorderNames() + QSettings().value("recorders").toStringList(),
                      options_.recorder, "LLVM 22; `cglens recorder add` builds one for another");
  verify_ = new QCheckBox("Run LLVM's &verifier after each pass");
  verify_->setChecked(options_.verify);
  auto *plugin = new QPushButton("Add a &plugin…");
  plugin->setAutoDefault(false);
  connect(plugin, &QPushButton::clicked, this, &FlagsDialog::addPlugin);
  connect(this, &QDialog::accepted, this, [this] {
    if (QStringList known = QSettings().value("recorders").toStringList();
        !recorder().isEmpty() && !known.contains(recorder()) &&
        !recorderNames().contains(recorder()))
      QSettings().setValue("recorders", known << recorder());
  });
  offerArchitectures();
  offerCpus();
  connect(triple_, &QComboBox::activated, this, &FlagsDialog::offerCpus);
  connect(triple_->lineEdit(), &QLineEdit::editingFinished, this, &FlagsDialog::offerCpus);

  auto *buttons = new QDialogButtonBox;
  buttons->addButton("Record", QDialogButtonBox::AcceptRole)->setDefault(true);
  buttons->addButton("Cancel", QDialogButtonBox::RejectRole);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

  auto *form = new QFormLayout(this);
  form->setContentsMargins(18, 18, 18, 14);
  form->setSpacing(10);
  offerRunLines(*form);
  form->addRow("&Target", triple_);
  form->addRow("&CPU", cpu_);
  form->addRow("&Level", level_);
  form->addRow(forClang_ ? "Other clang &flags" : "Other llc &flags", others_);
  form->addRow("F&unction", function_);
  form->addRow("&Recorder", recorder_);
  form->addRow("", verify_);
  buttons->addButton(plugin, QDialogButtonBox::ResetRole);
  form->addRow(buttons);
  setWindowTitle("Record " + QFileInfo(options_.input).fileName());
  setMinimumWidth(560);
}

// QDialog's destructor hides it, which ends the editing of a field after the workers have gone.
FlagsDialog::~FlagsDialog() { triple_->lineEdit()->disconnect(this); }

// The recorder reads the line for itself, and leaves out what a file may not ask for.
void FlagsDialog::offerRunLines(QFormLayout &form) {
  if (runLines_.size() < 2)
    return;
  auto *lines = new QComboBox;
  lines->setObjectName("run");
  lines->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  lines->addItem("None: the flags below");
  for (const input::RunLine &line : runLines_)
    lines->addItem(QString("%1:  ").arg(lines->count()) + views::qt(line.flags()));
  connect(lines, &QComboBox::currentIndexChanged, this, [this](int row) {
    runLine_ = static_cast<unsigned>(row);
    for (QWidget *field : std::initializer_list<QWidget *>{triple_, cpu_, level_, others_})
      field->setEnabled(row == 0);
  });
  form.addRow("RU&N: line", lines);
}

QString FlagsDialog::recorder() const { return recorder_->currentText().trimmed(); }

void FlagsDialog::addPlugin() {
  auto *dialog = new QFileDialog(this, "Add a plugin", {}, "Plugins (*.so);;All files (*)");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  connect(dialog, &QFileDialog::fileSelected, this, [this](const QString &path) {
    others_->setText(joinCommand(QProcess::splitCommand(others_->text())
                                 << (forClang_ ? "-fplugin=" : "-load=") + path));
  });
  dialog->open();
}

void FlagsDialog::offerArchitectures() {
  architectureLister_.run([this, program = options_.recorder] {
    return [this, names = askRecorderForChoices(program)] {
      const QString chosen = triple_->currentText();
      triple_->addItems(names);
      triple_->setCurrentIndex(triple_->findText(chosen));
      triple_->setCurrentText(chosen);
    };
  });
}

void FlagsDialog::offerCpus() {
  const QString triple = triple_->currentText().isEmpty() ? inputTriple_ : triple_->currentText();
  cpuLister_.run([this, triple, program = recorder()] {
    return
        [this, names = triple.isEmpty() ? QStringList() : askRecorderForChoices(program, triple)] {
          const QString chosen = cpu_->currentText();
          const bool wasOffered = cpu_->findText(chosen) >= 0;
          cpu_->clear();
          cpu_->addItems(names);
          cpu_->setCurrentIndex(cpu_->findText(chosen));
          // A CPU of the last target goes with it. One that was typed stays.
          cpu_->setCurrentText(wasOffered && cpu_->currentIndex() < 0 ? QString() : chosen);
        };
  });
}

RecordOptions FlagsDialog::options() const {
  RecordOptions result{options_.input,
                       joinFlags({triple_->currentText().trimmed(), cpu_->currentText().trimmed(),
                                  level_->currentText(), QProcess::splitCommand(others_->text()),
                                  options_.flags.value(0) == "-cc1"},
                                 forClang_)};
  if (runLine_ != 0)
    result.flags.clear();
  result.runLine = runLine_;
  result.recorder = recorder();
  result.verify = verify_->isChecked();
  result.text = options_.text;
  result.timeout = options_.timeout;
  result.timeLimit = options_.timeLimit;
  result.memory = options_.memory;
  if (!function_->currentText().isEmpty())
    result.functions << function_->currentText();
  return result;
}

void askForFlags(QWidget &parent, const RecordOptions &options, const trace::Reader *last,
                 const std::function<void(const RecordOptions &)> &use) {
  QStringList functions;
  if (last != nullptr)
    for (const trace::FunctionEntry &function : last->functions())
      functions << views::qt(function.info.demangled);
  auto *dialog = new FlagsDialog(
      options, last != nullptr ? views::qt(last->run().triple) : QString(), functions, &parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QDialog::accepted, &parent, [dialog, use] { use(dialog->options()); });
  dialog->open();
}

} // namespace cglens::app
