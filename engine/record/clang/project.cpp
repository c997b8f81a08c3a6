#include "engine/record/clang/project.h"

#include "engine/input/source_file.h"
#include "engine/record/clang/arguments.h"
#include "engine/record/driver/bad_input.h"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <filesystem>
#include <fmt/format.h>

namespace cglens::record {

ProjectCommand projectCommandFor(const std::string &project, const std::string &path) {
  namespace fs = std::filesystem;
  namespace tooling = clang::tooling;
  const std::string list =
      fs::is_directory(project) ? (fs::path(project) / "compile_commands.json").string() : project;
  const std::string text = input::readSource(list).text;
  std::string fault;
  std::unique_ptr<tooling::CompilationDatabase> database =
      tooling::JSONCompilationDatabase::loadFromBuffer(text, fault,
                                                       tooling::JSONCommandLineSyntax::Gnu);
  if (!database)
    throw BadInput(list + " is no list of compile commands: " + fault);
  database = inferTargetAndDriverMode(inferMissingCompileCommands(
      expandResponseFiles(std::move(database), llvm::vfs::getRealFileSystem())));

  const std::string file = fs::absolute(path).lexically_normal();
  const std::vector<tooling::CompileCommand> commands = database->getCompileCommands(file);
  if (commands.empty() || commands.front().CommandLine.empty())
    throw BadInput(list + " has no command for " + path);
  const tooling::CompileCommand &command = commands.front();
  std::vector<std::string> words = command.CommandLine;
  words.front() =
      "-working-directory=" + (fs::absolute(list).parent_path() / command.Directory).string();
  // The project's own name for the file stays, since it goes into __FILE__ and the debug info.
  Arguments arguments(words);
  arguments.erase([&](const Argument &one) {
    return one.is(options::OPT_o) || (one.isInput() && llvm::is_contained(one.values, file));
  });
  return {arguments.words(),
          !command.Heuristic.empty()
              ? "the project has no command for this file, so its flags are " + command.Heuristic
          : commands.size() > 1
              ? fmt::format("the flags are those of the first of the project's {} commands for "
                            "this file",
                            commands.size())
              : ""};
}

} // namespace cglens::record
