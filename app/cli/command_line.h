// Reads the command line, and runs a subcommand or opens the window. Returns the exit status.
#pragma once

namespace cglens::app {

int runCommandLine(int argc, char **argv);

} // namespace cglens::app
