// The flags with which a project compiles one of its files, from its compile_commands.json.
#pragma once

#include <string>
#include <vector>

namespace cglens::record {

struct ProjectCommand {
  std::vector<std::string> flags; ///< Not yet judged.
  std::string notice; ///< If they are borrowed from another file, or one of several sets.
};

/// `project` is that file, or its folder. Throws BadInput.
ProjectCommand projectCommandFor(const std::string &project, const std::string &path);

} // namespace cglens::record
