// Takes a window's pictures away, to a file or the clipboard.
#pragma once

#include "app/helpers/snapshots.h"
#include "app/window/banner.h"
#include "views/panes/scene_pane.h"

namespace cglens::app {

/// `write` returns a warning, if it has one. The banner tells how it went.
void askWhereToSave(Banner &banner, const QString &title, const QString &name,
                    const QStringList &filters,
                    const std::function<QString(const QString &)> &write);

class Exporter {
public:
  enum class Scope : std::uint8_t { View, Selection, BeforeAndAfter };

  Exporter(views::Session &session, views::ScenePane &pane, Banner &banner)
      : session_(session), pane_(pane), banner_(banner) {}

  void save(Scope scope) const;
  void copy(Scope scope) const;
  /// Those of the pass or rewrite that the cursor is in.
  void saveSteps() const;

private:
  Framing framing() const;
  /// Says why, if there is none.
  std::optional<views::Snapshot> shoot(Scope scope) const;
  QString fileName(const QString &suffix) const;

  views::Session &session_;
  views::ScenePane &pane_;
  Banner &banner_;
};

} // namespace cglens::app
