// cglens: the window, and the command line.
#include "app/cli/command_line.h"

int main(int argc, char **argv) { return cglens::app::runCommandLine(argc, argv); }
