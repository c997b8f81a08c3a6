#include "engine/record/probes/probe.h"

#include <llvm/Support/raw_ostream.h>

#include <cstdlib>
#include <set>

#include "engine/record/symbols.h"

namespace cglens::record {
namespace {

constinit const ProbeCount *firstProbe = nullptr;

} // namespace

ProbeCount::ProbeCount(const char *name, const char *missing) noexcept
    : name_(name), missing_(missing), next_(std::exchange(firstProbe, this)) {}

std::vector<std::string> missingProbes() {
  std::set<std::string> names;
  for (const ProbeCount *probe = firstProbe; probe != nullptr; probe = probe->next_)
    if (probe->missing_ != nullptr)
      names.insert(functionName(probe->missing_));
  return {names.begin(), names.end()};
}

void reportProbes() {
  if (std::getenv("CGLENS_COUNT_PROBES") != nullptr)
    for (const ProbeCount *probe = firstProbe; probe != nullptr; probe = probe->next_)
      llvm::errs() << "probe " << probe->name_ << ' ' << probe->fired_ << '\n';
}

} // namespace cglens::record
