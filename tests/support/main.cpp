// The tests' entry point. The real window runs on Qt's offscreen platform, with settings of its
// own.
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>

#include "app/window/look.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char **argv) try {
  const QTemporaryDir home;
  qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
  qputenv("XDG_RUNTIME_DIR", home.path().toUtf8());
  qputenv("QT_QPA_PLATFORM", "offscreen");
  int one = 1;
  const QApplication application(one, argv);
  cglens::app::prepareApplication();
  return Catch::Session().run(argc, argv);
} catch (const std::exception &error) {
  qCritical("%s", error.what());
  return 2;
}
