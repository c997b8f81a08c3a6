// The allocation lab's graphs and colourings, held against LLVM's own intervals and remarks.
#include "engine/lab/no_subject.h"
#include "engine/lab/registers/chaitin_briggs.h"
#include "engine/lab/registers/linear_scan.h"
#include "engine/lab/registers/llvm_allocation.h"
#include "tests/support/tools.h"

#include <QRegularExpression>

#include <random>

namespace cglens::test {

namespace {

using lab::Colouring;
using lab::InterferenceGraph;
using lab::Move;

/// Goes by the registers' units and by each pair's stretches, and so not by the graph's colours or
/// edges.
std::size_t faultsOf(const Colouring &colouring, const replay::Timeline &timeline) {
  const InterferenceGraph &graph = colouring.graph();
  const replay::State state = timeline.stateAfter(timeline.first(graph.pass) - 1);
  const std::vector<trace::Register> &registers = timeline.subtarget(state)->registers;
  const analysis::Overlaps overlaps(state);
  std::size_t faults = 0;
  for (std::size_t one = 0; one < graph.ranges.size(); ++one) {
    const lab::Choice *own = colouring.choiceOf(one);
    if (own == nullptr)
      continue;
    for (const trace::PhysicalRegister spare :
         std::span(graph.colours).subspan(colouring.rules().registers))
      faults += registers[spare].overlaps(registers[own->reg]) ? 1 : 0;
    faults += colouring.rules().heedsFixed && own->obstacle != trace::Hindrance::None ? 1 : 0;
    for (std::size_t other = 0; other < one; ++other)
      if (const lab::Choice *theirs = colouring.choiceOf(other))
        faults += registers[own->reg].overlaps(registers[theirs->reg]) &&
                          overlaps.meet(graph.ranges[one].reg, graph.ranges[other].reg)
                      ? 1
                      : 0;
  }
  return faults;
}

void checkAlgorithms(const InterferenceGraph &graph, lab::Rules rules,
                     const replay::Timeline &timeline) {
  for (const auto algorithm : {lab::chaitinBriggs, lab::linearScan}) {
    const std::vector<Move> moves = algorithm(graph, rules);
    const lab::Progress end = progressAfter(moves, graph, rules);
    CHECK((end.colouring.openCount() == 0 && end.stack.empty()));
    CHECK(faultsOf(end.colouring, timeline) == 0);
    // Chaitin's promise.
    CHECK(std::ranges::none_of(moves, [&](const Move &move) {
      return move.kind == Move::Kind::Simplify && end.colouring.isSpilled(move.range);
    }));
  }
}

/// Says how many colours were refused.
int colourAtRandom(const InterferenceGraph &graph, lab::Rules rules,
                   const replay::Timeline &timeline, std::mt19937 &random) {
  Colouring colouring(graph, rules);
  int refused = 0;
  for (std::size_t count = 0; count < 3 * graph.ranges.size(); ++count)
    refused += colouring.assign(random() % graph.ranges.size(),
                                static_cast<lab::Colour>(random() % (rules.registers + 1)))
                   ? 1
                   : 0;
  CHECK(faultsOf(colouring, timeline) == 0);
  return refused;
}

/// For each register that LLVM tried for a range as it was given, is the same thing in its way?
void checkObstacles(const InterferenceGraph &graph, const replay::Timeline &timeline,
                    int &compared) {
  for (replay::StepIndex step = timeline.first(graph.pass); step < graph.pass; ++step) {
    if (timeline[step].code)
      return; // The ranges are no longer those of the graph.
    const auto *assign = timeline[step].as<trace::event::RegAssign>();
    const auto range =
        assign != nullptr && assign->decision ? graph.find(assign->reg) : std::nullopt;
    for (const trace::Candidate &tried :
         range ? assign->decision->candidates : std::vector<trace::Candidate>()) {
      const lab::Range &own = graph.ranges[*range];
      const auto choice = std::ranges::find(own.choices, tried.physical, &lab::Choice::reg);
      if (choice == own.choices.end())
        continue;
      ++compared;
      CHECK((choice->obstacle == trace::Hindrance::Call) ==
            (tried.obstacle == trace::Hindrance::Call));
      if (tried.obstacle == trace::Hindrance::Fixed)
        CHECK(choice->obstacle == trace::Hindrance::Fixed);
      for (const trace::VirtualRegister holder : tried.heldBy)
        if (const auto other = graph.find(holder))
          CHECK(std::ranges::binary_search(own.neighbours, *other));
    }
  }
}

std::vector<std::shared_ptr<const replay::Timeline>> someFunctionsOf(const QString &path,
                                                                     QStringList flags) {
  QStringList arguments{"record", path, "-o", scratch("some.cgtrace")};
  if (path.contains("stb_image"))
    for (const char *name :
         {"stbi__idct_block", "stbi__zbuild_huffman", "stbi__convert_format", "stbi__ldr_to_hdr"})
      if (readFile(path).contains(QByteArray("@") + name + "("))
        arguments << "--function" << name;
  if (!flags.isEmpty())
    flags.prepend("--");
  REQUIRE(cglens(arguments + flags).status == 0);
  return timelines(openTrace(scratch("some.cgtrace")));
}

} // namespace

TEST_CASE("every colouring that the lab makes or accepts is valid, on real code for six targets") {
  std::mt19937 random(21);
  int refused = 0;
  int compared = 0;
  for (const auto &[path, flags] : std::vector<std::pair<QString, QStringList>>{
           {realCode("stb_image"), {}},
           {realCode("stb_image-aarch64"), {}},
           {realCode("stb_image-riscv64"), {"-regalloc=basic"}},
           {realCode("stb_image-cortex-a9"), {}},
           {realCode("stb_image-hexagon"), {}},
           {gpuKernel(), {}},
           {example("spill-after-eviction-x86.ll"), {}}})
    for (const auto &timeline : someFunctionsOf(path, flags))
      for (const InterferenceGraph &graph : lab::interferenceGraphsOf(*timeline)) {
        INFO(path.toStdString() << ' ' << timeline->info().name << ' ' << graph.bank);
        const auto all = static_cast<std::uint32_t>(graph.colours.size());
        const lab::Rules drawn{1 + static_cast<std::uint32_t>(random() % std::min(all, 12U)),
                               random() % 2 == 0};
        checkAlgorithms(graph, {all, true}, *timeline);
        checkAlgorithms(graph, drawn, *timeline);
        refused += colourAtRandom(graph, drawn, *timeline, random);
        checkObstacles(graph, *timeline, compared);
      }
  CHECK(refused > 1000);
  CHECK(compared > 1000);
}

TEST_CASE("LLVM's row has the spills, reloads and cost of llc's own remark") {
  int spilling = 0;
  for (const auto &timeline : someFunctionsOf(realCode("stb_image"), {})) {
    static const QString Remarks = [] {
      const QString path = scratch("remarks.yaml");
      REQUIRE(run("llc-22", {realCode("stb_image"), "-o", scratch("remarks.s"),
                             "-pass-remarks-output=" + path, "-pass-remarks-filter=regalloc"})
                  .status == 0);
      return QString(readFile(path));
    }();
    lab::SpillScore theirs;
    for (const QString &remark : Remarks.split("--- !"))
      if (remark.contains(QRegularExpression(R"(Name: +SpillReloadCopies\n[\s\S]*Function: +)" +
                                             QString::fromStdString(timeline->info().name) + "\n")))
        for (const auto &figure :
             QRegularExpression(R"((Num|Total)(?:Folded)?(Spills|Reloads)(?:Cost)?: +'(.*)')")
                 .globalMatch(remark)) {
          const bool isCost = figure.captured(1) == "Total";
          theirs.cost += isCost ? figure.captured(3).toDouble() : 0;
          (figure.captured(2) == "Spills" ? theirs.stores : theirs.reloads) +=
              isCost ? 0 : figure.captured(3).toUInt();
        }
    lab::SpillScore ours;
    for (const InterferenceGraph &graph : lab::interferenceGraphsOf(*timeline)) {
      const lab::SpillScore score = lab::LlvmAllocation(graph, *timeline).score;
      ours = {0, ours.stores + score.stores, ours.reloads + score.reloads, ours.cost + score.cost};
    }
    INFO(timeline->info().name);
    CHECK(ours.stores == theirs.stores);
    CHECK(ours.reloads == theirs.reloads);
    CHECK(ours.cost == Approx(theirs.cost).epsilon(0.001));
    spilling += theirs.stores > 0 ? 1 : 0;
  }
  CHECK(spilling > 0);
}

TEST_CASE("Briggs colours a square with two registers, and linear scan spills what ends last") {
  InterferenceGraph square{.colours = {trace::PhysicalRegister(1), trace::PhysicalRegister(2)}};
  const std::vector<std::vector<lab::Stretch>> lives{
      {{0, 3}, {7, 10}}, {{2, 5}}, {{4, 7}}, {{6, 9}}};
  for (std::size_t index = 0; index < lives.size(); ++index)
    square.ranges.push_back({.stretches = lives[index],
                             .choices = {{square.colours[0], {0}}, {square.colours[1], {1}}},
                             .neighbours = {(index + 1) % 4, (index + 3) % 4},
                             .cost = index == 2 ? 1.0 : 5.0});
  const std::vector<Move> moves = chaitinBriggs(square, {2});
  CHECK((moves.front().kind == Move::Kind::Risk && moves.front().range == 2));
  CHECK(progressAfter(moves, square, {2}).colouring.score().spilled == 0);
  const Colouring scanned = progressAfter(linearScan(square, {2}), square, {2}).colouring;
  CHECK((scanned.isSpilled(0) && scanned.score().spilled == 1));
}

TEST_CASE("the allocation lab says that it has no ranges at -O0") {
  CHECK_THROWS_AS(lab::interferenceGraphsOf(*timelineOf(example("spill-after-eviction-x86.ll"),
                                                        {"-mtriple=i686", "-O0"})),
                  lab::NoSubject);
}

} // namespace cglens::test
