// cglens-record: the one process that holds LLVM. cglens starts it; people have no need to.
//
//   cglens-record --input I --trace T [--emit OUT] [--function F]... [--verify]
//                 [--timeout S] [--time-limit S] [--memory MB] [--run N] [--flags-from-file]
//                 [--text FILE] [--project DIR] -- FLAGS
//   --encoded-input I, in place of --input, is a name with each byte in hexadecimal
//   cglens-record --input PARENT.cgtrace (--experiment X | --again) --trace T ...
//   cglens-record --list[=TRIPLE]
#include "engine/input/text.h"
#include "engine/record/recorder.h"

#include <getopt.h>

#include <array>

int main(int argc, char **argv) {
  constexpr std::array Options{option{"input", required_argument, nullptr, 'i'},
                               option{"text", required_argument, nullptr, 'd'},
                               option{"encoded-input", required_argument, nullptr, 'n'},
                               option{"project", required_argument, nullptr, 'p'},
                               option{"trace", required_argument, nullptr, 't'},
                               option{"experiment", required_argument, nullptr, 'x'},
                               option{"again", no_argument, nullptr, 'a'},
                               option{"emit", required_argument, nullptr, 'e'},
                               option{"function", required_argument, nullptr, 'f'},
                               option{"timeout", required_argument, nullptr, 's'},
                               option{"memory", required_argument, nullptr, 'm'},
                               option{"time-limit", required_argument, nullptr, 'w'},
                               option{"run", required_argument, nullptr, 'r'},
                               option{"verify", no_argument, nullptr, 'v'},
                               option{"flags-from-file", no_argument, nullptr, 'u'},
                               option{"list", optional_argument, nullptr, 'l'},
                               option{}};
  cglens::record::Request request;
  for (int key = 0; (key = getopt_long(argc, argv, "+", Options.data(), nullptr)) != -1;) {
    const std::string value = optarg != nullptr ? optarg : "";
    const auto number = static_cast<unsigned>(std::strtoul(value.c_str(), nullptr, 10));
    if (key == 'i')
      request.input = value;
    else if (key == 'n')
      request.input = cglens::input::fromHex(value);
    else if (key == 'p')
      request.project = value;
    else if (key == 'd')
      request.text = value;
    else if (key == 't')
      request.trace = value;
    else if (key == 'x')
      request.experiment = value;
    else if (key == 'a')
      request.again = true;
    else if (key == 'e')
      request.emit = value;
    else if (key == 'f')
      request.functions.push_back(value);
    else if (key == 's')
      request.limits.passSeconds = number;
    else if (key == 'w')
      request.limits.runSeconds = number;
    else if (key == 'r')
      request.runLine = number;
    else if (key == 'm')
      request.limits.megabytes = number;
    else if (key == 'v')
      request.verify = true;
    else if (key == 'u')
      request.flagsFromFile = true;
    else if (key == 'l')
      cglens::record::listChoices(value);
    else
      return 2;
  }
  request.flags.assign(argv + optind, argv + argc);
  cglens::record::record(request);
}
