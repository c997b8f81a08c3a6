// The source line of the selection, or else of what the step changed. Without debug info, the
// input.
#pragma once

#include "views/canvas/canvas.h"
#include "views/canvas/sheet.h"
#include "views/panes/pane.h"
#include "views/session.h"

namespace cglens::views {

class SourcePane : public Pane {
  Q_OBJECT

public:
  explicit SourcePane(Session &session);

private:
  void refresh();
  void showLine(const QString &file, std::uint32_t line, bool opening);

  Session &session_;
  PlainLabel *name_;
  Canvas *canvas_;
  std::optional<QString> file_; ///< Empty for the input.
  std::shared_ptr<const Sheet> sheet_;
  Worker reader_;
};

} // namespace cglens::views
