#include "views/emission/rival_assembly.h"

namespace cglens::views {

const analysis::AssemblyListing *RivalAssembly::listing() const {
  std::call_once(read_, [&] {
    if (!trace_)
      return;
    for (const trace::FunctionEntry &entry : trace_->functions())
      if (entry.info.name == function_ && entry.storedBytes > 0)
        try {
          timeline_ = std::make_shared<replay::Timeline>(trace_, entry.id);
        } catch (const trace::TraceError &) {
          return; // Nothing is marked, then.
        }
  });
  return timeline_ && !timeline_->function().assembly.empty()
             ? &timeline_->derived<analysis::AssemblyListing>()
             : nullptr;
}

} // namespace cglens::views
