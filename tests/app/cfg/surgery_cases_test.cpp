// Each example of block surgery, allocation or waits tells its SHOWS line as steps inside its pass.
#include "tests/support/window_driver.h"

#include "engine/replay/navigation.h"

namespace cglens::test {
namespace {

struct Case {
  const char *file;
  const char *pass;
  QStringList facts; ///< In the order in which the steps tell them.
};

const std::vector<Case> &cases() {
  static const std::vector<Case> All{
      {"inserter-llsc-atomicrmw-add-ppc.ll",
       "finalize-isel",
       {"move from bb.0 to bb.4", "Load-linked/store-conditional loop", "3 → 5 blocks",
        "LWARX, ADD4, STWCX", "loops on itself"}},
      {"inserter-llsc-cmpxchg-ppc.ll",
       "finalize-isel",
       {"bb.2 gains the successor bb.1", "1 → 4 blocks", "ATOMIC_CMP_SWAP_I32", "LWARX, CMPW",
        "STWCX"}},
      {"inserter-llsc-xchg-ppc.ll",
       "finalize-isel",
       {"Splits bb.0", "bb.1 gains the successor bb.1", "1 → 3 blocks", "ATOMIC_SWAP_I32",
        "LWARX, STWCX"}},
      {"inserter-select-diamond-sparc.ll",
       "finalize-isel",
       {"bb.2 (37.5%) and bb.1 (62.5%) move from bb.0 to bb.4", "Select diamond", "3 → 5 blocks",
        "SELECT_CC_Int_ICC with BCOND and PHI"}},
      {"inserter-shift-loop-msp430.ll",
       "finalize-isel",
       {"move from bb.0 to bb.4", "Shift loop", "3 → 5 blocks", "Shl16", "PHI ×2, ADD16rr, SUB8ri",
        "loops on itself"}},
      {"inserter-waterfall-loop-amdgpu.ll",
       "finalize-isel",
       {"bb.1 gains the successor bb.1", "Waterfall loop", "1 → 4 blocks", "SI_INDIRECT_SRC_V4",
        "V_READFIRSTLANE_B32", "S_AND_SAVEEXEC_B64", "V_MOVRELS_B32"}},
      {"ir-atomic-expand-cmpxchg-ppc.ll", "atomic-expand", {"Splits entry", "9 blocks"}},
      {"ir-atomic-expand-cmpxchg-ppc.ll",
       "unreachableblockelim",
       {"Erases cmpxchg.releasedload", "9 → 8 blocks"}},
      {"ir-atomic-expand-cmpxchg-ppc.ll", "codegenprepare", {"8 → 7 blocks", "5 blocks"}},
      {"ir-delete-dead-block.ll",
       "unreachableblockelim",
       {"PHI %v has a single entry, so it is folded into %x", "Erases orphan", "3 → 2 blocks"}},
      {"ir-merge-into-predecessor-cgp.ll",
       "codegenprepare",
       {"PHI %only has a single entry, so it is folded into %a", "Merges next into entry",
        "MergeBlockIntoPredecessor erases next (2 → 1 blocks)"}},
      {"ir-split-block-expand-memcmp.ll",
       "expand-memcmp",
       {"SplitBlock creates endblock", "creates res_block, loadbb and loadbb1 (2 → 5 blocks)"}},
      {"ir-split-block-select-cgp.ll",
       "codegenprepare",
       {"SplitBlockAndInsertIfThen", "1 → 3 blocks",
        "select.end and select.true.sink, LLVM adds phi, moves udiv"}},
      {"ir-split-edge-callbr.ll",
       "callbrprepare",
       {"%v takes from try.join_crit_edge in place of try",
        "SplitKnownCriticalEdge splits the critical edge try → join with try.join_crit_edge (4 → 5 "
        "blocks)"}},
      {"ir-split-edge-cgp-aarch64.ll",
       "codegenprepare",
       {"SplitEdge splits the edge entry → ok with ok.split (3 → 4 blocks)",
        "Merges ok into ok.split", "MergeBlockIntoPredecessor erases ok (4 → 3 blocks)"}},
      {"ir-split-predecessors-loop-simplify.ll",
       "loop-simplify",
       {"SplitBlockPredecessors creates loop.preheader (4 → 5 blocks)",
        "%state takes from loop.preheader in place of entry and side", "%state.ph is new"}},
      {"critical-edge-machine-sink-x86.ll",
       "machine-sink",
       {"takes from bb.3 in place of bb.0",
        "splits the critical edge bb.0 → bb.2 with bb.3 (3 → 4 blocks)",
        "moves IMUL32rr from bb.0 to bb.3"}},
      {"critical-edge-phi-elimination-x86.ll",
       "phi-node-elimination",
       {"LiveVariables::addNewBlock marks %2",
        "splits the critical edge bb.0 → bb.2 with bb.3 (3 → 4 blocks)", "adds COPY"}},
      {"critical-edge-phi-elimination-x86.ll", "branch-folder", {"4 → 3 blocks"}},
      {"critical-edge-refused-x86.ll",
       "phi-node-elimination",
       {"leaves the edge bb.0 → bb.2 whole: the target cannot analyse the branch"}},
      {"taildup-post-ra-return-x86.ll",
       "tailduplication",
       {"Copies bb.3 into bb.1, which gains MOV16mi and RET in place of JMP_1",
        "Merges bb.3 into bb.2", "erases bb.3 (4 → 3 blocks)"}},
      {"taildup-pre-ra-phi-x86.ll",
       "early-tailduplication",
       {"Copies bb.3 into bb.1", "bb.1 gains the successor bb.5",
        "Copies bb.3 into bb.2, which gains INC32r, COPY and JMP64r.", "move from bb.3 to bb.2",
        "6 → 5 blocks", "%14 is new in bb.4"}},
      {"relax-both-targets-far-aarch64.ll",
       "branch-relaxation",
       {"cannot reach bb.2", "cannot reach bb.3", "The successor bb.3 of bb.0 is replaced by bb.4",
        "ends in TBZW to bb.4", "4 → 5 blocks"}},
      {"relax-conditional-branch-aarch64.ll",
       "branch-relaxation",
       {"TBZW at offset 0 in bb.0 cannot reach bb.2", "Its reach is 32764 bytes",
        "40000 bytes at offset 4", "ends in TBNZW to bb.1 and B to bb.2"}},
      {"relax-two-conditional-branches-aarch64.ll",
       "branch-relaxation",
       {"Splits bb.0, moving Bcc into bb.3", "move from bb.0 to bb.3",
        "bb.3 lists $nzcv as live-in", "bb.0 now ends in Bcc to bb.3 and B to bb.2",
        "bb.3 now ends in Bcc to bb.1 and B to bb.2"}},
      {"long-branch-split-mips.ll",
       "mips-branch-expansion",
       {"Splits bb.0, moving B", "BEQ at offset 0 in bb.0 cannot reach", "8 bytes at offset 0",
        "4 → 6 blocks", "BAL_BR", "JR", "Renumbers"}},
      {"llsc-cmpxchg-loop-riscv.ll",
       "riscv-expand-atomic-pseudo",
       {"bb.2 gains the successor bb.1", "1 → 4 blocks", "LR_W", "SC_W", "bb.1 omits $x12",
        "bb.2 omits $x13"}},
      {"llsc-fetch-add-mips.ll",
       "mips-pseudo-instruction-expansion-pass",
       {"Load-linked/store-conditional loop", "1 → 3 blocks",
        "LL, ADDu, SC and BEQ; loops on itself"}},
      {"postra-locrmux-branch-systemz.ll",
       "systemz-post-rewrite",
       {"into bb.1", "1 → 3 blocks", "LOCRMux with BRC and COPY", "bb.2 lists $r0h twice"}},
      {"reduce-cr-ops-split-ppc.ll",
       "ppc-reduce-cr-ops",
       {"move from bb.0 to bb.3", "bb.1 (25%)", "bb.3 (75%)", "Condition-register split",
        "3 → 4 blocks", "CRNOR"}},
      {"reduce-cr-ops-split-ppc.ll", "if-converter", {"4 → 3 blocks"}},
      {"remat-dead-def-coalescer-arm.ll",
       "register-coalescer",
       {"again by MOVi at 48B", "again by MOVi at 112B",
        "MOVi at 32B in bb.0 is a dead def, so it is deleted"}},
      {"remat-dead-def-greedy-x86.ll",
       "greedy,1",
       {"folded into MULSDrr, which becomes MULSDrm", "MOVSDrm_alt at 32B in bb.0 is a dead def",
        "erases MOVSDrm_alt"}},
      {"spill-across-call-x86.ll",
       "greedy,1",
       {"MOVSDmr at 16B", "MOVSDrm_alt at 80B", "%0 is spilled to %stack.0"}},
      {"spill-after-eviction-x86.ll",
       "greedy,1",
       {"%6 gives $ecx up to make room for %10", "%0 gives $esi up to make room for %11",
        "becomes CMP32rm", "%0 is spilled to %stack.0"}},
      {"waitcnt-export-operand-amdgpu.ll",
       "si-insert-waitcnts",
       {"S_WAITCNT 53007", "expcnt(0)", "overwrites $vgpr0, which the export"}},
      {"waitcnt-lds-amdgpu.ll",
       "si-insert-waitcnts",
       {"S_WAITCNT 49279", "lgkmcnt(0)", "reads $vgpr0, the result of the LDS operation"}},
      {"waitcnt-load-amdgpu.ll",
       "si-insert-waitcnts",
       {"S_WAITCNT 3953", "vmcnt(1)", "reads $vgpr4", "2 operations", "S_WAITCNT 3952", "vmcnt(0)",
        "reads $vgpr5"}},
      {"waitcnt-store-operand-amdgpu.ll",
       "si-insert-waitcnts",
       {"S_WAITCNT 3855", "expcnt(0)", "still reading as its data", "vmcnt(0)",
        "leaves the function"}}};
  return All;
}

void checkTold(const Case &one, const QString &story) {
  INFO(one.file << ": " << story.toStdString());
  qsizetype at = 0;
  for (const QString &fact : one.facts) {
    INFO(fact.toStdString());
    CHECK(story.indexOf(fact, at) >= 0);
    at = std::max(at, story.indexOf(fact, at));
  }
}

} // namespace

TEST_CASE("every example of surgery has its facts listed") {
  for (const QString &path :
       examples({"inserter-*", "ir-*", "critical-edge-*", "taildup-*", "relax-*", "long-branch-*",
                 "llsc-*", "postra-*", "reduce-cr-*", "remat-*", "spill-*", "waitcnt-*"})) {
    INFO(path.toStdString());
    CHECK(std::ranges::any_of(cases(), [&](const Case &one) { return path.endsWith(one.file); }));
  }
}

TEST_CASE("the steps inside a pass tell what each example of surgery says") {
  for (const Case &one : cases()) {
    const QString pass = one.pass;
    QStringList story;
    for (const QJsonValue step : cglensJson({"steps", example(one.file)})["steps"].toArray())
      if (step["pass"] == pass.section(',', 0, 0) &&
          step["pass_instance"].toInt() == pass.section(',', 1).toInt() &&
          step["depth"].toInt() > 0)
        story << step["title"].toString() << step["summary"].toString()
              << column(step["details"], "value");
    checkTold(one, story.join('\n'));
  }
}

TEST_CASE("the window tells what each example of surgery says, and draws every step") {
  WindowDriver driver;
  for (const Case &one : cases()) {
    driver.open(example(one.file));
    const replay::Timeline &timeline = driver.cursor().timeline();
    const replay::StepIndex pass = replay::findStep(timeline, std::string("after:") + one.pass);
    driver.window().session().goTo(timeline.first(pass));
    driver.settle();
    QStringList story;
    for (; driver.cursor().index() < pass; driver.press("Right")) {
      story << driver.paneText("What happened");
      const QStringList drawn = driver.painted(views::View::Cfg);
      for (const trace::BlockId block : driver.cursor().state().presentBlocks())
        CHECK(!drawn.filter(views::qt(driver.cursor().names().block(block)).left(12)).isEmpty());
    }
    checkTold(one, story.join('\n'));
  }
}

TEST_CASE("a dead def is told with its fate") {
  QStringList fates;
  for (const QJsonValue step :
       cglensJson({"steps", input("dead-defs.mir"), "--kind", "reg"})["steps"].toArray())
    if (step["in_turn"].toBool() || step["kind"] == "reg.separate" || step["kind"] == "reg.fold")
      fates << step["function"].toString() + " " + step["fate"].toString(step["kind"].toString());
  CHECK(fates == QStringList{"chain erased", "chain erased", "reads_flags kill",
                             "inline_assembly inline-asm", "volatile_load unsafe-to-move",
                             "bundled bundled", "one_use_left reg.fold", "one_use_left erased",
                             "falls_apart reg.separate"});
}

} // namespace cglens::test
