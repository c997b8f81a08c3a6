#include "engine/record/probes/features.h"

#include "engine/record/recording.h"

#include "engine/record/driver/apart.h"
#include <bitset>

namespace cglens::record {
namespace {

using trace::Subject;

struct Lack {
  Subject subject;
  const char *sentence;
};

constexpr std::size_t FeatureCount = static_cast<std::size_t>(Feature::Last) + 1;

constexpr std::array<Lack, FeatureCount> Lacks{{
    {Subject::Scheduling, "The scheduling of DAGs was not recorded."},
    {Subject::Scheduling, "The scheduling of DAGs by the list schedulers was not recorded."},
    {Subject::Scheduling, "The list schedulers' ready units and reasons were not worked out."},
    {Subject::Scheduling, "The scheduling of DAGs by the fast scheduler was not recorded."},
    {Subject::Scheduling, "The scheduling of DAGs by vliw-td was not recorded."},
    {Subject::Scheduling, "The units that wait for a latency in post-RA-sched were not recorded."},
    {Subject::Variables, "Debug values were not recorded while they were in a DAG."},
    {Subject::Registers, "Evictions were not told apart, and show as plain unassignments."},
    {Subject::Registers, "Spills were not recorded as steps, and show as plain edits."},
    {Subject::Registers, "Coalescing was not recorded as steps, and shows as plain edits."},
    {Subject::Cfg, "The expansions of pseudo-instructions were not named."},
    {Subject::Cfg, "Branches that reach too short were not recorded as steps."},
    {Subject::Emission, "The assembly and its byte offsets were not recorded."},
    {Subject::Registers, "What the allocators weighed was not recorded."},
    {Subject::Registers, "The fast allocator's spills and reloads were not recorded as steps."},
    {Subject::Frame, "The building of the frame was not recorded as steps."},
    {Subject::Frame, "Which argument travels in each place was not recorded."},
    {Subject::Selection, "The target's part in rewriting and selecting nodes was not told apart."},
    {Subject::Selection, "GlobalISel's work was not recorded as steps."},
    {Subject::Scheduling, "The pipeliner's schedules were not recorded."},
    {Subject::Scheduling, "The stages of AMDGPU's scheduler were not recorded."},
    {Subject::Scheduling, "Which mutation added an edge was not recorded."},
    {Subject::Cfg,
     "What if-conversion, the machine combiner and the outliner weighed was not recorded."},
}};

constinit const Check *firstCheck = nullptr;
constinit std::bitset<FeatureCount> off;
constinit std::vector<trace::Limitation> allLimitations;

/// A wrong layout can crash its check, and a check must leave no mark on the run. Gives a line for
/// each that came to its end.
std::string runChecks(llvm::ArrayRef<std::function<std::string()>> checks) {
  constexpr unsigned Seconds = 20;
  return runApart(Seconds, [&](llvm::raw_ostream &out) {
    for (const auto &check : checks)
      out << check() + '\n';
  });
}

} // namespace

Check::Check(Feature feature, Run run) noexcept
    : feature_(feature), run_(run), next_(std::exchange(firstCheck, this)) {}

bool isOn(Feature feature) { return !off[static_cast<std::size_t>(feature)]; }

const std::vector<trace::Limitation> &limitations() { return allLimitations; }

void turnOff(Feature feature, const std::string &cause) {
  if (!isOn(feature))
    return;
  off.set(static_cast<std::size_t>(feature));
  const Lack &lack = Lacks.at(static_cast<std::size_t>(feature));
  const trace::Limitation &limitation = allLimitations.emplace_back(
      trace::Limitation{lack.subject, std::string(trace::spelling(feature)), lack.sentence, cause});
  llvm::errs() << "cglens: " << limitation.text() << '\n';
  if (Recording *recording = Recording::active())
    recording->writer().add(limitation);
}

std::size_t skewOf(Feature feature) {
  const char *wanted = std::getenv("CGLENS_SKEW_CHECK");
  return wanted != nullptr && trace::spelling(feature) == wanted ? sizeof(void *) : 0;
}

void checkFeatures() {
  std::vector<const Check *> all;
  for (const Check *check = firstCheck; check != nullptr; check = check->next_)
    all.push_back(check);
  std::ranges::sort(all, {}, &Check::feature_);
  std::vector<std::function<std::string()>> runs;
  runs.reserve(all.size());
  for (const Check *check : all)
    runs.emplace_back([check] { return check->run_(skewOf(check->feature_)); });

  for (std::size_t next = 0; next < all.size();) {
    const std::string lines = runChecks(llvm::ArrayRef(runs).drop_front(next));
    for (llvm::StringRef rest = lines; rest.contains('\n'); rest = rest.split('\n').second, ++next)
      if (!rest.starts_with("\n"))
        turnOff(all[next]->feature_, rest.split('\n').first.str());
    if (next < all.size())
      turnOff(all[next++]->feature_,
              "a trial on LLVM " LLVM_VERSION_STRING "'s own objects did not come to its end");
  }
}

} // namespace cglens::record
