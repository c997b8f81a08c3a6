// The tests' entry point. The real window runs on Qt's offscreen platform, with settings of its
// own.
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>

#include "app/window/look.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char **argv) try {
  const QTemporaryDir home;
  for (const char *name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
    qputenv(name, home.path().toUtf8());
  qputenv("QT_QPA_PLATFORM", "offscreen:configfile=" CGLENS_SOURCE "/tests/inputs/screen.json");
  int one = 1;
  const QApplication application(one, argv);
  cglens::app::prepareApplication();
  return Catch::Session().run(argc, argv);
} catch (const std::exception &error) {
  qCritical("%s", error.what());
  return 2;
}
