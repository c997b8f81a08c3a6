#include "engine/record/driver/run_line_flags.h"

#include "engine/record/driver/llc_flags.h"

#include <llvm/ADT/Twine.h>
#include <llvm/Support/Regex.h>

#include <typeinfo>

namespace cglens::record {
namespace {

/// The llc flags that take free text, none of which is a file's name.
constexpr auto LlcTextFlags =
    "^(x|M|mtriple|march|mcpu|mattr|target-abi|run-pass|(start|stop)-(before|after)|"
    "binutils-version|break-anti-dependencies|amdgpu-sched-strategy|x86-align-branch|trap-func|"
    "sve-tail-folding|reserve-regs-for-regalloc|[a-z0-9]+(combiner|lowering)-(disable|only-enable)-"
    "rule)$";

/// The first words of llc's switches, numbers and choices.
constexpr auto LlcFamilies =
    "^(O|aarch64|amdgcn|amdgpu|amdhsa|arm|arm64ec|avr|bpf|hexagon|lanai|loongarch|m68k|mips|mips16|"
    "msp430|nvptx|ppc|r600|riscv|sparc|spirv|systemz|t2|wasm|x86|xcore|xtensa|"
    "m(no|hvx|v[0-9]+t?|hwmult|gpopt|eabi|cabac|xcoff|local|extern|embedded)|"
    "enable|disable|force|use|no|verify|experimental|stress|max|min|"
    "accel|addr|addrsig|aggressive|align|asm|block|branch|cgp|code|combiner|consthoist|dag|data|"
    "debugger|denormal|discard|dwarf|dwarf64|early|emit|emulated|exception|exhaustive|expand|fast|"
    "filetype|fixup|float|fp|frame|function|generate|global|greedy|ifcvt|ignore|join|jump|large|"
    "live|livedebugvalues|lsr|machine|mc|memcmp|misched|mve|optimize|outliner|output|override|phi|"
    "pipeliner|"
    "post|postra|pre|preserve|regalloc|relax|relocation|remat|sched|schedmodel|scheditins|select|"
    "show|simplify|sink|split|stack|stackrealign|strict|swift|switch|tail|tailcallopt|terminal|"
    "thread|tls|trap|twoaddr|unique|vector|[sv]gpr|window|wwm)(-|$)";

/// Members of those families that write files, start viewers or only print.
constexpr auto LlcSideEffects = "(^|-)(view|dot|dump|print|trace|stats|plugin|file|path|dir)(-|$)";

constexpr auto ClangFlags =
    R"(^(-c|-S|-w|-pedantic|-pthread|-nogpulib|-O[0-3szg]?|-Ofast|-std=[a-z0-9+]+|-x(c|c\+\+)|)"
    R"(-[DU][A-Za-z_].*|-W[a-z0-9+=-]+|--target=[A-Za-z0-9_.-]+|)"
    R"(-g([0-3]|dwarf(-[2-5]|32|64)?|gdb[0-3]?|lldb|sce|codeview|line-tables-only|)"
    R"((no-)?(column-info|strict-dwarf|key-instructions))?|)"
    R"(-m(arch|cpu|tune|abi|fpu|float-abi|cmodel|cu|branch-protection|prefer-vector-width|asm))"
    R"(=[A-Za-z0-9_.+-]+|-m(no-)?(16|32|64|x32|thumb|arm|soft-float|hard-float|red-zone|outline|)"
    R"(outline-atomics|relax|save-restore|strict-align|unaligned-access|omit-leaf-frame-pointer|general-regs-only|)"
    R"(retpoline|(s?sse|avx|bmi|fma|f16c|popcnt|lzcnt|aes|crc|simd|altivec|vsx|msa|hvx)[a-z0-9.]*)|)"
    R"(-f(no-)?(pic|PIC|pie|PIE|plt|common|builtin|exceptions|rtti|freestanding|wrapv|trapv|inline|)"
    R"(inline-functions|fast-math|math-errno|finite-math-only|strict-aliasing|omit-frame-pointer|)"
    R"(unroll-loops|vectorize|slp-vectorize|tree-vectorize|jump-tables|optimize-sibling-calls|)"
    R"(function-sections|data-sections|(asynchronous-)?unwind-tables|discard-value-names|addrsig|)"
    R"(stack-protector(-all|-strong)?|stack-clash-protection|(un)?signed-char|short-enums|)"
    R"(verbose-asm|global-isel|standalone-debug|emulated-tls|semantic-interposition)|)"
    R"(-f(fp-contract|visibility|cf-protection|extend-variable-liveness)(=[a-z-]+)?)$)";

/// Clang's flags whose value is the next word.
constexpr auto ClangSeparate =
    "^(-[oxDUILB]|-target|-mllvm|-X[a-z]+|-i[a-z]+|-M[FTQJ]|--sysroot|--config|-load)$";

bool hasSideEffects(const LlcFlag &flag) { return llvm::Regex(LlcSideEffects).match(flag.name); }

bool tunesCodeGeneration(const LlcFlag &flag) {
  static const llvm::Regex Text(LlcTextFlags);
  static const llvm::Regex Families(LlcFamilies);
  if (flag.option == nullptr)
    return false;
  const bool takesText = llvm::StringRef(typeid(*flag.option).name()).contains("basic_string");
  return Text.match(flag.name) ||
         (!takesText && Families.match(flag.name) && !hasSideEffects(flag));
}

void leaveOut(RunLineFlags &flags, const std::string &word) {
  flags.notices.push_back("left out '" + word +
                          "' from the RUN: line: a file may only choose or tune code generation");
}

RunLineFlags chooseForLlc(const std::vector<std::string> &arguments) {
  RunLineFlags flags;
  for (const LlcFlag &flag : splitLlcFlags(arguments)) {
    if (flag.word == "-" || flag.word == "-o=-")
      continue;
    // An unknown flag goes on, to be refused by name, unless it is plainly not about the code.
    const bool unknown = flag.option == nullptr && !flag.name.empty() && flag.name != "load" &&
                         flag.name != "debug" && flag.name != "debug-only" &&
                         refusalOf(flag.name).empty() && !hasSideEffects(flag) &&
                         flag.word.find_first_of("/%") == std::string::npos;
    if (unknown || tunesCodeGeneration(flag))
      flags.kept.push_back(flag.word);
    else
      leaveOut(flags, flag.word);
  }
  return flags;
}

RunLineFlags chooseForClang(const std::vector<std::string> &arguments) {
  const llvm::Regex clangFlags(ClangFlags);
  const llvm::Regex separate(ClangSeparate);
  RunLineFlags flags;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    const std::string &name = *word;
    const std::string value = separate.match(name) && word + 1 != arguments.end() ? *++word : "";
    const std::string joined = (name == "-target" ? "--target=" : name) + value;
    if (name == "-mllvm" && tunesCodeGeneration(splitLlcFlags({value}).front()))
      flags.kept.insert(flags.kept.end(), {name, value});
    else if (clangFlags.match(joined))
      flags.kept.push_back(joined);
    else if (joined != "-o-")
      leaveOut(flags, value.empty() ? name : (name + llvm::Twine(" ") + value).str());
  }
  return flags;
}

} // namespace

RunLineFlags chooseRunLineFlags(const std::vector<std::string> &arguments, Tool tool) {
  return tool == Tool::Llc ? chooseForLlc(arguments) : chooseForClang(arguments);
}

} // namespace cglens::record
