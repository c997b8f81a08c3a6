// In the place of all that needs clang's libraries, for an LLVM that was built without clang.
#include "engine/record/clang/back_end.h"
#include "engine/record/clang/clang_flags.h"
#include "engine/record/clang/front_end.h"
#include "engine/record/clang/project.h"
#include "engine/record/driver/bad_input.h"

namespace cglens::record {

[[noreturn]] static void refuseSourceCode() {
  throw BadInput("this recorder's LLVM has no clang libraries, so it takes only IR and MIR. Open "
                 "what `clang -S -emit-llvm` makes of the file, or build that LLVM with clang");
}

ClangBackEnd clangBackEndFor(const std::vector<std::string> &) { refuseSourceCode(); }
FileFlags judgeClangFlags(const std::vector<std::string> &, const std::string &) {
  refuseSourceCode();
}
FrontEndResult runFrontEnd(const FrontEndRequest &) { refuseSourceCode(); }
ProjectCommand projectCommandFor(const std::string &, const std::string &) { refuseSourceCode(); }

} // namespace cglens::record
