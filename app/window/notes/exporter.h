// Takes a window's pictures away, to a file or the clipboard. Whatever has to be laid out first is
// made on another thread.
#pragma once

#include "app/helpers/snapshots.h"
#include "app/window/banner.h"
#include "views/panes/scene_pane.h"

namespace cglens::app {

class Exporter {
public:
  enum class Scope : std::uint8_t { View, Selection, BeforeAndAfter };

  Exporter(views::Session &session, Banner &banner) : session_(session), banner_(banner) {}

  void save(const views::ScenePane &pane, Scope scope);
  void copy(const views::ScenePane &pane, Scope scope);
  /// For a picture that is in no ScenePane.
  void save(views::Snapshot snapshot, const QString &name);
  void copy(views::Snapshot snapshot);
  void copyAsMarkdown(const views::ScenePane &pane);
  /// Those of the pass or rewrite that the cursor is in.
  void saveSteps(const views::ScenePane &pane);

  /// Whether every window's pictures go without caption and panel. It is kept among the settings.
  static bool makesBare();
  static void makeBare(bool bare);

private:
  using Pages = std::function<views::Sequence()>;

  Framing framing(const views::ScenePane &pane) const;
  /// Says why, if there is nothing to call `use` with.
  void shoot(const views::ScenePane &pane, Scope scope,
             const std::function<void(const views::Snapshot &)> &use);
  void write(const Pages &make, const QString &path);
  void showProgress(std::size_t done, std::size_t total);
  QString fileName(const views::ScenePane &pane, const QString &suffix) const;

  views::Session &session_;
  Banner &banner_;
  views::Worker shooter_;
  views::Worker writer_;
};

} // namespace cglens::app
