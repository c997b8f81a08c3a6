#include "app/window/recording_status.h"

namespace cglens::app {

RecordingStatus::RecordingStatus(const WindowParts &parts)
    : Controller(parts), text_(new views::PlainLabel("faint")), bar_(new QProgressBar) {
  auto *gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  tools_.addWidget(gap);
  text_->setContentsMargins(0, 0, 6, 0);
  bar_->setFixedWidth(80);
  bar_->setTextVisible(false);
  bar_->setToolTip("Functions that have been recorded");
  pieces_ = {
      tools_.addWidget(text_), tools_.addWidget(bar_),
      actions_.add(nullptr,
                   {"Cancel", {{"Ctrl+."}}, [this] { document_.cancel(); }, {}, Needs::Nothing})};
  tools_.addAction(pieces_.back());
  connect(&document_, &Document::progressed, this, &RecordingStatus::refresh);
  refresh();
}

void RecordingStatus::refresh() {
  tools_.setVisible(session_.trace() != nullptr || document_.isRecording());
  for (QAction *piece : std::as_const(pieces_))
    piece->setVisible(document_.isRecording());
  const trace::Reader *trace = document_.growing();
  const auto total = trace != nullptr ? static_cast<int>(trace->functions().size()) : 0;
  const auto done = trace != nullptr ? static_cast<int>(std::ranges::count_if(
                                           trace->functions(), &trace::FunctionEntry::finished))
                                     : 0;
  bar_->setRange(0, total);
  bar_->setValue(done);
  text_->setText(trace == nullptr      ? "Reading the input…"
                 : document_.awaited() ? "That one first…"
                                       : QString("%1 of %2").arg(done).arg(total));
}

} // namespace cglens::app
