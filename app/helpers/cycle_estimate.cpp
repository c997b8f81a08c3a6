#include "app/helpers/cycle_estimate.h"

#include "app/helpers/helper_process.h"
#include "views/thing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace cglens::app {

namespace {

QByteArray assemblyOf(const replay::Timeline &timeline, trace::RegionId region) {
  const std::vector<trace::Step> &steps = timeline.function().steps;
  const auto opening = std::ranges::find_if(steps, [&](const trace::Step &step) {
    return step.schedule && step.schedule->opens && step.schedule->opens->id == region;
  });
  if (opening == steps.end())
    return {};
  const replay::State built =
      timeline.stateAfter(static_cast<replay::StepIndex>(opening - steps.begin()));
  const replay::State last = timeline.stateAfter(timeline.last());
  std::set<trace::BlockId> blocks;
  for (const auto &[version, block, flags] : last.instructions)
    if (block && built.schedule.region->strategy.empty() &&
        built.dag.find(version->emittedFrom) != nullptr)
      blocks.insert(block);
  for (const trace::Unit *unit : built.schedule.units)
    if (last.has(unit->instruction))
      blocks.insert(last.blockOf(unit->instruction));
  QByteArray text;
  for (const trace::Assembly &printed : timeline.function().assembly)
    if (printed.kind == trace::Assembly::Kind::Instruction &&
        blocks.contains(last.blockOf(printed.instruction)))
      text += QByteArray::fromStdString(printed.text) + '\n';
  return text;
}

} // namespace

CycleEstimate estimateCycles(const replay::Timeline &timeline, trace::RegionId region) {
  using views::qt;
  CycleEstimate estimate{.assembly = assemblyOf(timeline, region)};
  const trace::Subtarget *cpu = timeline.subtarget(timeline.stateAfter(timeline.last()));
  if (estimate.assembly.isEmpty() || cpu == nullptr)
    return {.obstacle = "the run printed no code for this block"};
  const QString name = cpu->cpu.empty() ? "generic" : qt(cpu->cpu);
  if (cpu->model.classes.empty())
    return {.obstacle =
                "LLVM has no machine model of the CPU '" + name + "'; choose another with -mcpu"};

  const trace::Run &run = timeline.trace().run();
  HelperProcess mca;
  mca.start("llvm-mca-" + QString::number(qt(run.llvmVersion).section('.', 0, 0).toInt()),
            {"-mtriple=" + qt(run.triple), "-mcpu=" + name, "-mattr=" + qt(cpu->features),
             "-iterations=1", "-json"});
  mca.write(estimate.assembly);
  mca.closeWriteChannel();
  if (!mca.waitForFinished())
    return {.obstacle = mca.program() + ": " + mca.errorString()};
  const QJsonValue cycles = QJsonDocument::fromJson(
      mca.readAllStandardOutput())["CodeRegions"][0]["SummaryView"]["TotalCycles"];
  if (mca.exitCode() == 0 && cycles.isDouble())
    estimate.cycles = cycles.toInt();
  else
    estimate.obstacle =
        QString(mca.readAllStandardError()).section("error: ", 1).section('\n', 0, 0);
  return estimate;
}

} // namespace cglens::app
