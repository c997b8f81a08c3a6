// The window scheduler, which has a go at a loop that the swing scheduler leaves. It has the
// machine scheduler order each of several windows over three copies of the loop, and keeps the
// shortest.
#include "engine/record/probes/flag_value.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"
#include "engine/record/scheduling/machine_region.h"
#include "engine/record/scheduling/pipelining/reservations.h"

#include <llvm/CodeGen/WindowScheduler.h>

namespace cglens::record {
namespace {

using llvm::WindowScheduler;
using trace::event::PipelineWindow;

trace::event::PipelineSchedule bestOf(const WindowScheduler &scheduler, MachineShadow &code) {
  trace::event::PipelineSchedule step{.block = code.idOf(scheduler.MBB),
                                      .interval = scheduler.BestII,
                                      .kept = true,
                                      .byWindow = true};
  auto placed = llvm::to_vector(scheduler.SchedResult);
  llvm::sort(placed, [](const auto &one, const auto &other) {
    return std::get<3>(one) < std::get<3>(other);
  });
  std::vector<std::pair<const llvm::MachineInstr *, unsigned>> cycles;
  for (const auto &[instruction, inStage, stage, order] : placed) {
    const unsigned cycle =
        static_cast<unsigned>(stage) * scheduler.BestII + static_cast<unsigned>(inStage);
    step.issues.push_back({code.idOf(instruction), cycle, cycle / scheduler.BestII});
    step.lastStage = std::max(step.lastStage.value_or(0), step.issues.back().stage);
    cycles.emplace_back(instruction, cycle);
  }
  step.table = Reservations(*scheduler.MBB).tableOf(cycles, scheduler.BestII);
  return step;
}

CGLENS_VIRTUAL_PROBE(beginSearch, Pipelining, &WindowScheduler::preProcess, void,
                     WindowScheduler *scheduler) {
  if (FunctionRecording *recording = Recording::editing(scheduler->MF)) {
    recording->look();
    recording->openGroup();
    recording->state<RegionNames>().scheduler = "window-scheduler";
    recording->state<PipelineWindow>() = {.block = recording->machine().idOf(scheduler->MBB),
                                          .margin =
                                              flagValue<unsigned>("window-diff-limit").value_or(0)};
  }
  beginSearch(scheduler);
}

CGLENS_VIRTUAL_PROBE(weighWindow, Pipelining, &WindowScheduler::updateScheduleResult, void,
                     WindowScheduler *scheduler, unsigned offset, unsigned interval) {
  if (auto *search = Recording::state<PipelineWindow>())
    search->trials.push_back({offset - scheduler->SchedPhiNum, interval});
  weighWindow(scheduler, offset, interval);
}

CGLENS_VIRTUAL_PROBE(endSearch, Pipelining, &WindowScheduler::postProcess, void,
                     WindowScheduler *scheduler) {
  endSearch(scheduler);
  FunctionRecording *recording = Recording::editing(scheduler->MF);
  if (recording == nullptr)
    return;
  MachineRegion::end(*recording);
  recording->state<RegionNames>() = {};
  recording->machine().touch(scheduler->MBB);
  PipelineWindow &search = recording->state<PipelineWindow>();
  search.kept = scheduler->isScheduleValid();
  recording->closeGroup({.event = search, .code = recording->takeEdits()});
  if (search.kept && !scheduler->SchedResult.empty())
    recording->write({bestOf(*scheduler, recording->machine())});
}

} // namespace

CGLENS_PROBE(runWindowScheduler, "_ZN4llvm15WindowScheduler3runEv", bool,
             WindowScheduler *scheduler) {
  beginSearch.attach(*scheduler);
  weighWindow.attach(*scheduler);
  endSearch.attach(*scheduler);
  return runWindowScheduler(scheduler);
}

} // namespace cglens::record
