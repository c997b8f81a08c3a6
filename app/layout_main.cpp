// cglens-layout: the one process that holds Graphviz. It answers problems from standard input on
// standard output until its input ends. Each message is its length in decimal, a newline, and
// that many bytes.
#include "engine/layout/graphviz.h"

#include <iostream>

int main() try {

  for (std::streamsize size = 0; std::cin >> size && std::cin.ignore();) {
    std::string problem(static_cast<std::size_t>(size), '\0');
    std::cin.read(problem.data(), size);
    const std::string answer = encode(solve(cglens::layout::decodeProblem(problem)));
    std::cout << answer.size() << '\n' << answer << std::flush;
  }
  return 0;
} catch (const std::exception &error) {
  std::cerr << "cglens-layout: " << error.what() << '\n';
  return 2;
}
