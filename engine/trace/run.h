// What a trace says of the run as a whole: what went in, what ran, and how it ended.
#pragma once

#include "engine/trace/experiment.h"
#include "engine/trace/fields.h"
#include "engine/trace/ids.h"
#include "engine/trace/language.h"

#include <optional>
#include <string>
#include <vector>

namespace cglens::trace {

inline constexpr std::uint32_t FormatVersion = 2;

struct Format {
  std::uint32_t version = 0;
  std::uint32_t oldestReader = 0; ///< A reader of an earlier version must refuse the file.
  CGLENS_FIELDS(Format, version, oldestReader);
};

/// What the recorder has to say of a run that it makes all the same.
struct Notice {
  enum class Topic : std::uint8_t {
    Other,
    Flags, ///< Choosing the flags by hand would settle it.
    Probes,
    Cpu, ///< A function's own CPU wins over that of the flags.
    Last = Cpu,
    Fallback = Other
  };
  Topic topic = Topic::Other;
  std::string text;
  CGLENS_FIELDS(Notice, topic, text);
};

struct Run {
  std::string llvmVersion; ///< Of a log, the compiler that it names, if any.
  std::string path;
  Language language = Language::Ir;
  std::vector<std::string> flags;    ///< As given: clang's for C and C++, else llc's.
  std::vector<std::string> llcFlags; ///< What the back end ran with.
  std::string triple;
  std::string cpu;
  std::vector<std::string> untypedNotices; ///< Of format 1. The reader moves them to `notices`.
  std::optional<Experiment> experiment;    ///< For a what-if run.
  std::vector<Notice> notices;             ///< Such as a flag of the RUN: line that was left out.
  /// For source code, the -cc1 line from which clang's own code makes the target. `llcFlags` are
  /// then only the nearest that llc has.
  std::vector<std::string> clangFlags;
  CGLENS_FIELDS(Run, llvmVersion, path, language, flags, llcFlags, triple, cpu, untypedNotices,
                experiment, notices, clangFlags);

  std::string compiler() const {
    return !isLog()              ? "LLVM " + llvmVersion
           : llvmVersion.empty() ? "a log"
                                 : "a log of " + llvmVersion;
  }
  bool isLog() const { return language == Language::Log; }
  bool usesClang() const { return trace::usesClang(language); }
};

struct InputFile {
  std::string contents;
  std::string bitcode; ///< For C and C++, what clang made of it, as headers may change.
  CGLENS_FIELDS(InputFile, contents, bitcode);
};

/// One place in the pipeline.
struct PassInfo {
  std::string name; ///< llc's, as in -stop-after.
  std::uint32_t instance = 0;
  std::string title;
  bool analysis = false;
  bool wholeModule = false;
  /// For a pass that the pipeline asks for by name, its place among those, from 1. The workbench
  /// can follow it. Absent for one that runs because another needs it.
  std::optional<std::uint32_t> boundary;
  CGLENS_FIELDS(PassInfo, name, instance, title, analysis, wholeModule, boundary);

  /// "greedy", or "greedy,1" for the second instance.
  std::string spelling() const {
    return instance == 0 ? name : name + "," + std::to_string(instance);
  }
};

struct FunctionInfo {
  std::string name;
  std::string demangled;
  bool recorded = false; ///< False when only other functions were asked for.
  std::string cpu;       ///< Its own, which wins over the run's. Empty if it names none.
  CGLENS_FIELDS(FunctionInfo, name, demangled, recorded, cpu);
};

/// The functions of LLVM that were running when probes fired. Written when the run ends.
struct CallStacks {
  std::vector<std::string> names;
  std::vector<std::vector<std::uint32_t>> stacks; ///< They index `names`, innermost first.
  CGLENS_FIELDS(CallStacks, names, stacks);
};

/// Each has a folder of that name in the layers that deal with it.
enum class Subject : std::uint8_t {
  Other,
  Selection,
  Scheduling,
  Cfg,
  Registers,
  Variables,
  Emission,
  Frame,
  Last = Frame,
  Fallback = Other
};

/// Something that the recorder left out, because this LLVM is not as its probes expect.
struct Limitation {
  Subject subject = Subject::Other;
  std::string feature; ///< A fixed value of the JSON, such as "evictions".
  std::string lack;    ///< A sentence on what is missing from the trace.
  std::string cause;   ///< The check that failed, as a clause.
  CGLENS_FIELDS(Limitation, subject, feature, lack, cause);

  std::string text() const { return lack + " The cause: " + cause + "."; }
};

enum class Ending : std::uint8_t { Completed, Crashed, Cancelled, Last = Cancelled };

struct Outcome {
  Ending ending = Ending::Completed;
  std::string message;
  FunctionId function;    ///< Where LLVM was, if it did not complete.
  bool ownFault = false;  ///< The recorder crashed in its own code, and LLVM did not stop.
  bool carriedOn = false; ///< LLVM reported errors, of which this is the first, and ran to its end.
  CGLENS_FIELDS(Outcome, ending, message, function, ownFault, carriedOn);
};

} // namespace cglens::trace
