// The File menu: opening, flags, saving and exporting, and what the document has to say.
#pragma once

#include "app/window/controller.h"
#include "app/window/files/file_watcher.h"
#include "app/window/files/function_picker.h"
#include "app/window/notes/exporter.h"
#include "app/window/notes/note_keeper.h"

namespace cglens::app {

class FileController : public Controller {
public:
  /// `turnPage` goes to the start page, or back from it.
  FileController(const WindowParts &parts, NoteKeeper &keeper,
                 const std::function<void()> &turnPage);

  /// With the text that is unsaved, if the input has any.
  void open(const RecordOptions &options, const QString &start = {});
  void openExample(const QString &file, const QString &kind);
  void browse();
  void setTraceOnShow(bool onShow);

private:
  void addExportActions(QMenu &menu);
  void listenToDocument();
  /// False if the file has flags already, or lies in no project.
  bool offerProject(const RecordOptions &asked);
  void showTitle();
  void showRefusal(const RecordOptions &asked, const QString &details);
  void refresh();
  void copy();
  void chooseFlags(const RecordOptions &options);
  void saveTrace();
  void saveTraceAs();

  NoteKeeper &keeper_;
  Exporter exporter_{session_, banner_};
  FileWatcher watcher_;
  FunctionPicker *functions_;
  QAction *flags_ = nullptr;
  QAction *optimise_ = nullptr;
  QAction *save_ = nullptr;
  QAction *saveAs_ = nullptr;
  bool traceOnShow_ = false;
};

} // namespace cglens::app
