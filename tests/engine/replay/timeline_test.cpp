#include "tests/support/tools.h"

#include "engine/replay/anchors.h"
#include "engine/replay/navigation.h"

namespace cglens::test {
namespace {

using replay::Change;
using replay::Direction;
using replay::State;
using replay::StepIndex;
using replay::Stride;

std::shared_ptr<const replay::Timeline> realFunction() {
  const QString path = scratch("real.cgtrace");
  REQUIRE(
      cglens({"record", realCode("stb_image"), "--function", "stbi__parse_png_file", "-o", path})
          .status == 0);
  return timelines(openTrace(path)).at(0);
}

/// The code of a block, with the instructions that are said to have come, gone or moved left out.
std::vector<trace::InstructionId> unmoved(const State &state, trace::BlockId block,
                                          const replay::Changes &changes) {
  auto code = state.has(block) ? state[block].code : std::vector<trace::InstructionId>();
  std::erase_if(code, [&](auto id) {
    return changes.of(id) != Change::None && changes.of(id) != Change::Edited;
  });
  return code;
}

} // namespace

TEST_CASE("seeking to a step equals stepping to it from either side") {
  std::mt19937 random(20261225);
  for (const auto &timeline :
       {realFunction(), timelineOf(example("sdag-eflags-unfold-load-x86.ll")),
        timelineOf(example("ir-atomic-expand-cmpxchg-ppc.ll"))}) {
    std::map<StepIndex, State> expected;
    while (expected.size() < 40)
      expected[random() % timeline->size()];
    State stepped; // Uses no checkpoint.
    for (StepIndex index = 0; index < timeline->size(); ++index) {
      stepped.apply((*timeline)[index]);
      if (expected.contains(index))
        expected[index] = stepped;
    }

    replay::Cursor cursor(timeline);
    for (const auto &[index, state] : expected) {
      INFO("step " << index);
      cursor.moveTo(random() % timeline->size());
      cursor.moveTo(index);
      REQUIRE((cursor.state() == state));
      for (StepIndex at = index - std::min<StepIndex>(index, 1 + random() % 5); at <= index; ++at)
        cursor.moveTo(at);
      REQUIRE((cursor.state() == state));
      for (StepIndex at = std::min<StepIndex>(timeline->size(), index + 2 + random() % 5);
           at-- > index;)
        cursor.moveTo(at);
      REQUIRE((cursor.state() == state));
    }
  }
}

TEST_CASE("a step's changes account for all that differs across it") {
  const auto timeline = realFunction();
  std::mt19937 random(11);
  std::vector<StepIndex> steps = timeline->children(std::nullopt);
  std::erase_if(steps, [&](StepIndex step) { return step == 0 || timeline->isIdle(step); });
  std::generate_n(std::back_inserter(steps), 30, [&] { return 1 + random() % timeline->last(); });
  replay::Cursor cursor(timeline);
  for (const StepIndex step : steps) {
    cursor.moveTo(step);
    const State &before = cursor.before();
    const State &after = cursor.state();
    const replay::Changes &changes = cursor.changes();
    INFO("step " << step);
    for (const trace::BlockId block : after.presentBlocks()) {
      REQUIRE((changes.of(block) == Change::Added) == !before.has(block));
      REQUIRE((unmoved(before, block, changes) == unmoved(after, block, changes)));
      REQUIRE(std::ranges::all_of(after[block].code, [&](trace::InstructionId id) {
        return changes.of(id) != Change::None || before[id].text == after[id].text;
      }));
    }
  }
}

TEST_CASE("stepping over and out follows the nesting in both directions") {
  const auto timeline = timelineOf(example("inserter-select-diamond-sparc.ll"));
  const StepIndex before = replay::findStep(*timeline, "before:finalize-isel");
  const StepIndex after = replay::findStep(*timeline, "after:finalize-isel");
  const auto go = [&](StepIndex from, Direction direction, Stride stride) {
    return replay::stepFrom(*timeline, from, direction, stride, false);
  };
  REQUIRE(after > before + 3);
  CHECK(before == replay::findStep(*timeline, "after:sparc-isel"));
  CHECK(go(before, Direction::Forward, Stride::Into) == before + 1);
  CHECK(go(before, Direction::Forward, Stride::Over) == after);
  CHECK(go(after, Direction::Backward, Stride::Over) == before);
  CHECK(go(after, Direction::Backward, Stride::Into) == after - 1);
  CHECK((*timeline)[after - 1].kind() == "rewrite");
  CHECK(go(before + 2, Direction::Forward, Stride::Out) == after - 1);
  CHECK(go(after - 1, Direction::Forward, Stride::Out) == after);
  CHECK(go(before + 2, Direction::Backward, Stride::Out) == before);
  CHECK(go(0, Direction::Backward, Stride::Into) == 0);
  CHECK(go(timeline->last(), Direction::Forward, Stride::Over) == timeline->last());
}

TEST_CASE("a later instance of a pass is named as llc names it") {
  const auto timeline = timelineOf(example("spill-across-call-x86.ll"));
  const auto spills = [&](const char *step) {
    const State state = timeline->stateAfter(replay::findStep(*timeline, step));
    return std::ranges::any_of(state.instructions,
                               [](const auto &one) { return one.version->opcode == "MOVSDmr"; });
  };
  CHECK(!spills("after:greedy"));
  CHECK(!spills("before:greedy,1"));
  CHECK(spills("after:greedy,1"));
  CHECK(replay::findStep(*timeline, "after:greedy,0") ==
        replay::findStep(*timeline, "after:greedy"));
}

TEST_CASE("an anchor names the same step and block in a recording with other flags") {
  const QString path = example("inserter-select-diamond-sparc.ll");
  const auto one = timelineOf(path);
  const auto other = timelineOf(path, runFlags(path) << "-disable-cgp" << "-disable-lsr");
  const auto &steps = one->function().steps;
  const auto split = static_cast<StepIndex>(
      std::ranges::find(steps, "block.split", &trace::Step::kind) - steps.begin());

  const auto found = replay::resolve(*other, replay::anchorOf(*one, split));
  REQUIRE((found && *found != split));
  REQUIRE((*other)[*found].kind() == "block.split");
  const auto join = replay::anchorOf(*one, trace::ThingKind::Block,
                                     steps[split].as<trace::event::BlockSplit>()->to.index());
  REQUIRE(join);
  CHECK(join->madeBy.pass == "finalize-isel");
  CHECK(replay::resolve(*other, *join) ==
        (*other)[*found].as<trace::event::BlockSplit>()->to.index());
  CHECK(!replay::resolve(*other,
                         replay::anchorOf(*one, replay::findStep(*one, "after:codegenprepare"))));
}

} // namespace cglens::test
