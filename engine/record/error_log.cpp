#include "engine/record/error_log.h"

#include "engine/record/driver/diagnostics.h"

namespace cglens::record {

void ErrorLog::add(trace::event::Crash error, const Site &running, const Site &last) {
  constexpr std::size_t Most = 1000;
  Site site = culprit_.value_or(running);
  if (!site.function) {
    site = {last.function, last.pass};
    error.cause = trace::event::Crash::Cause::Module;
  }
  error.instruction = site.instruction;
  place(error, site.location);
  // The allocator says the same of an instruction once for each register that it lacks.
  if ((!pending_.empty() && pending_.back().error == error) || ++count_ > Most)
    return;
  pending_.push_back({site, std::move(error)});
  if (!first_)
    first_ = pending_.back();
}

} // namespace cglens::record
