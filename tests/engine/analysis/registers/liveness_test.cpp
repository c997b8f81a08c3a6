// Computed liveness, against LLVM's own.
#include "tests/support/tools.h"

#include "engine/analysis/registers/computed_liveness.h"
#include "engine/analysis/registers/liveness.h"
#include "engine/replay/navigation.h"

namespace cglens::test {
namespace {

/// "%3 into 7", for each virtual register that is live into a block.
std::set<std::string> crossings(const analysis::LiveRanges &ranges) {
  std::set<std::string> all;
  for (const auto &[value, spans] : ranges)
    for (const analysis::Span &span : spans)
      if (value.kind == analysis::Value::Kind::Virtual && !span.from)
        all.insert("%" + std::to_string(value.number) + " into " +
                   std::to_string(span.block.index()));
  return all;
}

} // namespace

TEST_CASE("computed liveness agrees with LLVM's own on real code") {
  std::size_t compared = 0;
  for (const auto &timeline : timelines(record(realCode("stb_truetype"))))
    for (const auto &[step, source] :
         {std::pair("after:livevars", trace::LivenessSource::LiveVariables),
          std::pair("after:liveintervals", trace::LivenessSource::LiveIntervals)}) {
      INFO(timeline->info().name << " " << step);
      const replay::State state = timeline->stateAfter(replay::findStep(*timeline, step));
      const analysis::Liveness own = analysis::livenessOf(*timeline, state);
      REQUIRE(own.source == source);
      const auto expected = crossings(own.ranges);
      const auto computed = crossings(analysis::computeLiveness(*timeline, state));
      std::vector<std::string> different;
      std::ranges::set_symmetric_difference(expected, computed, std::back_inserter(different));
      CAPTURE(different);
      CHECK(different.empty());
      compared += expected.size();
    }
  CHECK(compared > 10'000);
}

TEST_CASE("slot numbers are those that llc prints") {
  const QString ir = scratch("one.ll");
  REQUIRE(
      run("llvm-extract-22", {"--func=stbi__zbuild_huffman", "-S", realCode("stb_image"), "-o", ir})
          .status == 0);
  const auto timeline = timelineOf(ir);
  for (const auto &[pass, step] : {std::pair("register-coalescer", "after:register-coalescer"),
                                   std::pair("greedy", "after:greedy,1")}) {
    const QString dump = run("llc-22", {ir, QString("-print-after=") + pass, "-o", scratch("out")})
                             .err.section("# Machine code for", -1);
    std::vector<std::int64_t> printed;
    for (const auto &match : QRegularExpression(R"(\n(\d+)B\t  )").globalMatch(dump))
      printed.push_back(match.captured(1).toLongLong());
    std::vector<std::int64_t> ours;
    for (const auto &[id, slot] :
         analysis::slotNumbersOf(timeline->stateAfter(replay::findStep(*timeline, step)))
             .instructions)
      ours.push_back(slot);
    std::ranges::sort(ours);
    REQUIRE(printed.size() > 100);
    CHECK(ours == printed);
  }
}

} // namespace cglens::test
