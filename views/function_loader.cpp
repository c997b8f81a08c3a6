#include "views/function_loader.h"

#include "engine/analysis/emission/assembly_listing.h"
#include "engine/analysis/remarks/remarks.h"
#include "views/source/source_text.h"

#include <future>

namespace cglens::views {

void FunctionLoader::load(const std::shared_ptr<const trace::Reader> &trace,
                          trace::FunctionId function, const Use &use) {
  constexpr std::size_t SmallBytes = 40'000;
  constexpr std::size_t SmallTrace = 500'000; // Even a small function has its whole source read.
  const auto read = [trace, function, use]() -> Worker::Delivery {
    try {
      // Freeing one takes about as long as reading it.
      const std::shared_ptr<const replay::Timeline> timeline(
          new replay::Timeline(trace, function),
          [](const replay::Timeline *done) { Worker::tidyUp([done] { delete done; }); });
      const bool isLong = timeline->size() > LongTimeline;
      // The first picture needs both, and neither needs the other.
      auto listing = std::async(isLong ? std::launch::async : std::launch::deferred, [&] {
        timeline->derived<analysis::AssemblyListing>();
        timeline->derived<analysis::Remarks>();
      });
      timeline->derived<SourceText>(); // The window's thread asks for it at the first click.
      if (isLong)
        listing.get();
      return [use, timeline] { use(timeline, {}); };
    } catch (const trace::TraceError &error) {
      return [use, fault = QString(error.what())] { use(nullptr, fault); };
    }
  };
  if (trace->functions().at(function.index()).storedBytes > SmallBytes ||
      trace->size() > SmallTrace)
    return worker_.run(read);
  worker_.cancel();
  read()();
}

} // namespace cglens::views
