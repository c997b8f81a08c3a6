#include "tests/support/foreign_inputs.h"

#include "tests/support/tools.h"

namespace cglens::test {

QString compileWith(const QString &compiler, const QString &name, const QStringList &flags) {
  const bool text = name.endsWith(".ll");
  const QStringList output{"-g", "-o", scratch(name)};
  // Debian's rustc: one from rustup, earlier on the PATH, may have a newer LLVM than ours.
  const Result result =
      compiler == "rustc"
          ? run("/usr/bin/rustc",
                output + QStringList{"-O", text ? "--emit=llvm-ir" : "--emit=llvm-bc",
                                     input("basket.rs")})
          : run(compiler,
                output + flags +
                    QStringList{"-O2", "-emit-llvm", text ? "-S" : "-c", input("constructs.cpp")});
  INFO(result.err.toStdString());
  REQUIRE(result.status == 0);
  return scratch(name);
}

std::vector<ForeignInput> foreignInputs() {
  std::vector<ForeignInput> all;
  for (const QString compiler : {"clang-14", "clang-19", "clang-22", "rustc"})
    for (const char *suffix : {".ll", ".bc"}) {
      // llc-22 takes clang 14's form of it only from bitcode.
      const QStringList flags =
          compiler + suffix == "clang-14.ll" ? QStringList{"-DNO_ASM_GOTO"} : QStringList();
      all.push_back({compileWith(compiler, compiler + suffix, flags), {"-O2"}, "landing-pad"});
    }
  for (const auto &[target, flag, shows] :
       {std::tuple{"x86_64-linux-gnu", "-O2", "%jump-table.0"},
        {"aarch64-linux-gnu", "-O1", "INLINEASM_BR"},
        {"x86_64-linux-gnu", "-basic-block-sections=all", "bbsections"},
        {"thumbv7m-none-eabi", "-O2", "BUNDLE"},
        {"hexagon-linux-musl", "-O2", "BUNDLE"},
        {"x86_64-pc-windows-msvc", "-filetype=obj", "ehfunclet-entry"},
        {"aarch64-pc-windows-msvc", "-filetype=obj", "SEH_"},
        {"arm64-apple-macos", "-filetype=obj", "aarch64-page"},
        {"x86_64-apple-macos", "-filetype=obj", "EH_LABEL"}})
    all.push_back(
        {compileWith("clang-22", QString(target) + ".ll", {QString("--target=") + target}),
         {flag},
         shows});
  return all;
}

} // namespace cglens::test
