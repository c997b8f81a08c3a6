#include "app/helpers/note_journal.h"

#include "app/helpers/files.h"
#include "engine/trace/storage/packing.h"

#include <QDir>
#include <QLockFile>

namespace cglens::app {

NoteJournal::NoteJournal(const QString &input) : path_(dataFolder("notes") + "/" + keyOf(input)) {}

trace::NoteChanges NoteJournal::read() const {
  QFile file(path_);
  if (!file.open(QIODevice::ReadOnly))
    return {};
  try {
    std::size_t start = 0;
    return trace::unpackAt<trace::NoteChanges>(file.readAll().toStdString(), start);
  } catch (const std::exception &) {
    throw UserError("the unsaved notes in " + path_ + " are damaged");
  }
}

void NoteJournal::update(const std::function<void(trace::NoteChanges &)> &edit) const {
  constexpr int PatienceMilliseconds = 2000;
  QDir().mkpath(QFileInfo(path_).path());
  QLockFile lock(path_ + ".lock");
  if (!lock.tryLock(PatienceMilliseconds))
    throw UserError(
        "cannot write in " + QFileInfo(path_).path() +
        (lock.error() == QLockFile::LockFailedError   ? ": another cglens holds " + path_ + ".lock"
         : lock.error() == QLockFile::PermissionError ? QString(": Permission denied")
                                                      : QString(": the disk may be full")));
  trace::NoteChanges changes = read();
  edit(changes);
  if (changes.empty())
    QFile::remove(path_);
  else
    writeFile(path_, QByteArray::fromStdString(trace::packed(changes)));
}

void NoteJournal::append(const trace::NoteChanges &changes) const {
  update([&](trace::NoteChanges &kept) { kept.append(changes); });
}

void NoteJournal::forget(const trace::NoteChanges &saved) const {
  update([&](trace::NoteChanges &kept) {
    trace::NoteChanges{.removed = saved.added}.applyTo(kept.added);
    trace::NoteChanges{.removed = saved.removed}.applyTo(kept.removed);
  });
}

} // namespace cglens::app
