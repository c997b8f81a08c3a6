// The steps that belong to no subject: the input, a whole pass, a crash, a plain edit, and a
// remark.
#pragma once

#include "engine/trace/ids.h"
#include "engine/trace/kind.h"

namespace cglens::trace::event {

struct Input {
  CGLENS_KIND(Run, "input");
  CGLENS_FIELDS(Input);
};

struct Pass {
  /// How much is known of what it did. Only a log leaves anything out.
  enum class Evidence : std::uint8_t {
    Whole,
    AfterOnly, ///< There is no earlier dump of the function.
    LoopOnly,  ///< Only its loop was printed, and that has changed. The step has no edits.
    WithLoops, ///< The step's edits include those of such passes before it.
    Last = WithLoops,
    Fallback = Whole
  };
  CGLENS_KIND(Run, "pass");
  BlockId loop; ///< For a pass that runs on one loop or region at a time, the head of this one.
  bool optional = false; ///< It has asked whether it may be skipped.
  bool skipped = false;
  std::uint32_t rewrites = 0; ///< How often it has asked a debug counter,
  std::string counter;        ///< and which.
  Evidence evidence = Evidence::Whole;
  CGLENS_DESCRIBED(Pass, field("loop", loop, role::MayBeNone | role::NotInJson),
                   field("optional", optional, role::NotInJson),
                   field("skipped", skipped, role::NotInJson),
                   field("rewrites", rewrites, role::NotInJson),
                   field("counter", counter, role::NotInJson),
                   field("evidence", evidence, role::NotInJson));

  /// The step does not hold what the pass did.
  bool isUnseen() const {
    return evidence == Evidence::AfterOnly || evidence == Evidence::LoopOnly;
  }
};

/// The compilation fails.
struct Crash {
  enum class Cause : std::uint8_t {
    Stop,   ///< A signal, a fatal error or a limit. The function has no later step.
    Error,  ///< LLVM reports an error in this function, and carries on.
    Module, ///< The same, for an error in no function. The last function is given the step.
    Circle, ///< The steps of `cycle` repeat without end, so the recorder has stopped LLVM.
    Last = Circle,
    Fallback = Stop
  };
  CGLENS_KIND(Run, "crash");
  std::string message;
  std::vector<std::string> stack; ///< Innermost first.
  std::vector<BlockId> blocks;    ///< Those that LLVM's verifier rejects.
  std::string report;             ///< What the verifier says of them.
  bool ownFault = false;          ///< The recorder crashed in its own code, and LLVM did not stop.
  Cause cause = Cause::Stop;
  InstructionId instruction; ///< The one at fault, where LLVM says.
  std::string file;          ///< With `line`, the place in the source, where that is known.
  std::optional<std::uint32_t> line;
  std::optional<std::uint32_t> column;
  std::vector<StepNumber> cycle;
  NodeId node; ///< The one that LLVM was legalising or selecting.
  CGLENS_DESCRIBED(Crash, field("message", message), field("stack", stack),
                   field("blocks", blocks, role::IdsOnly), field("report", report, role::NotInJson),
                   field("ownFault", ownFault, role::NotInJson), field("cause", cause),
                   field("instruction", instruction, role::MayBeNone | role::Subject),
                   field("file", file, role::MayBeNone), field("line", line),
                   field("column", column), field("cycle", cycle),
                   field("node", node, role::MayBeNone | role::Subject));
};

struct CodeEdit {
  CGLENS_KIND(Code, "code.edit");
  CGLENS_FIELDS(CodeEdit);
};

/// One of LLVM's optimisation remarks.
struct Remark {
  enum class Type : std::uint8_t { Passed, Missed, Analysis, Last = Analysis, Fallback = Analysis };
  enum class Extent : std::uint8_t {
    Function,
    Loop, ///< The one that `block` heads.
    Block,
    Instruction,
    Last = Instruction,
    Fallback = Function
  };
  CGLENS_KIND(Remark, "remark");
  std::string name;
  std::string message;
  std::string emitter; ///< What -pass-remarks knows it by, which need not be the pass's name.
  Type type = Type::Analysis;
  Extent about = Extent::Function;
  BlockId block;
  InstructionId instruction;
  std::string file;
  std::optional<std::uint32_t> line;
  std::optional<std::uint32_t> column;
  CGLENS_DESCRIBED(Remark, field("name", name), field("message", message),
                   field("emitter", emitter), field("type", type), field("about", about),
                   field("block", block, role::MayBeNone | role::Site),
                   field("instruction", instruction, role::MayBeNone | role::Subject),
                   field("file", file, role::MayBeNone), field("line", line),
                   field("column", column));
};

using OfRun = std::variant<Input, Pass, Crash, CodeEdit, Remark>;

} // namespace cglens::trace::event
