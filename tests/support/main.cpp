// The tests' entry point. The real window runs on Qt's offscreen platform, with settings of its
// own.
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>

#include "app/window/look.h"

#include <QApplication>
#include <QTemporaryDir>
#include <QThreadPool>

int main(int argc, char **argv) try {
  const QTemporaryDir home;
  for (const char *name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
    qputenv(name, home.path().toUtf8());
  qputenv("QT_QPA_PLATFORM", "offscreen:configfile=" CGLENS_SOURCE "/tests/inputs/screen.json");
  int one = 1;
  const QApplication application(one, argv);
  cglens::app::prepareApplication();
  const int status = Catch::Session().run(argc, argv);
  QThreadPool::globalInstance()->waitForDone(); // Work that a window left behind may yet use fonts.
  return status;
} catch (const std::exception &error) {
  qCritical("%s", error.what());
  return 2;
}
