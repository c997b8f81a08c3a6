#include "engine/record/probes/probe.h"

#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

namespace cglens::record {
namespace {

constinit const ProbeCount *firstProbe = nullptr;

} // namespace

ProbeCount::ProbeCount(const char *name) noexcept
    : name_(name), next_(std::exchange(firstProbe, this)) {}

void reportProbes() {
  if (std::getenv("CGLENS_COUNT_PROBES") != nullptr)
    for (const ProbeCount *probe = firstProbe; probe != nullptr; probe = probe->next_)
      llvm::errs() << "probe " << probe->name_ << ' ' << probe->fired_ << '\n';
}

} // namespace cglens::record
