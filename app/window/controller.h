// A controller looks after one subject of the main window: it adds its commands, and does what they
// ask. Controllers know the window's parts, and not one another.
#pragma once

#include "app/window/actions.h"
#include "app/window/banner.h"
#include "app/window/files/document.h"
#include "app/window/workspace.h"

#include <QMenu>
#include <QToolBar>

namespace cglens::app {

struct WindowParts {
  QMainWindow &window;
  QToolBar &tools;
  Banner &banner;
  Workspace &workspace;
  views::Session &session;
  Document &document;
  Actions &actions;
};

class Controller : public QObject {
protected:
  using Needs = Command::Needs;

  explicit Controller(const WindowParts &parts)
      : window_(parts.window), tools_(parts.tools), banner_(parts.banner),
        workspace_(parts.workspace), session_(parts.session), document_(parts.document),
        actions_(parts.actions) {}

  // NOLINTBEGIN(readability-identifier-naming): they are private to each controller.
  QMainWindow &window_;
  QToolBar &tools_;
  Banner &banner_;
  Workspace &workspace_;
  views::Session &session_;
  Document &document_;
  Actions &actions_;
  // NOLINTEND(readability-identifier-naming)
};

} // namespace cglens::app
