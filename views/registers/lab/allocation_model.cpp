#include "views/registers/lab/allocation_model.h"

#include "engine/analysis/narration/wording.h"
#include "engine/analysis/registers/range_index.h"
#include "engine/lab/registers/chaitin_briggs.h"
#include "engine/lab/registers/linear_scan.h"

namespace cglens::views {

namespace {

using Kind = lab::Move::Kind;

/// The graph of the range that the step decides, or else the largest of its pass, or of all.
std::size_t graphFor(const AllocationSubject &subject, replay::StepIndex step) {
  const trace::Decision *decision = analysis::decisionOf((*subject.timeline)[step]);
  const auto best = std::ranges::max_element(subject.graphs, {}, [&](const auto &graph) {
    return std::tuple(decision != nullptr && graph.find(decision->reg),
                      graph.pass == subject.timeline->outermost(step), graph.ranges.size());
  });
  return static_cast<std::size_t>(best - subject.graphs.begin());
}

/// Only a range that stayed whole has one place that the lab can show.
std::vector<lab::Move> movesOfLlvm(const lab::InterferenceGraph &graph,
                                   const lab::LlvmAllocation &llvm) {
  std::vector<lab::Move> moves;
  for (std::size_t range = 0; range < graph.ranges.size(); ++range) {
    const std::vector<lab::Choice> &choices = graph.ranges[range].choices;
    if (const auto choice = std::ranges::find(choices, llvm.fates[range].reg, &lab::Choice::reg);
        choice != choices.end())
      moves.push_back({Kind::Assign, range, choice->colours.front()});
    else if (llvm.fates[range].spilled)
      moves.push_back({Kind::Spill, range});
  }
  return moves;
}

} // namespace

AllocationSubject::AllocationSubject(std::shared_ptr<const replay::Timeline> steps)
    : timeline(std::move(steps)), graphs(lab::interferenceGraphsOf(*timeline)) {
  llvm.reserve(graphs.size());
  for (const lab::InterferenceGraph &graph : graphs)
    llvm.emplace_back(graph, *timeline);
}

AllocationModel::AllocationModel(std::shared_ptr<const AllocationSubject> subject,
                                 replay::StepIndex step)
    : subject_(std::move(subject)), cursor_(subject_->timeline), progress_{{graph(), {}}} {
  names_ = {[this](trace::VirtualRegister reg) {
              return cursor_.timeline().derived<analysis::RangeIndex>().labelOf(reg);
            },
            [this](trace::PhysicalRegister reg) {
              return CodeStyle(cursor_, false)
                  .registerName(qt(cursor_.names().physicalRegister(reg)))
                  .toStdString();
            },
            [this](trace::InstructionId id) {
              return cursor_.state()[id].opcode + " in " +
                     cursor_.names().block(cursor_.state().blockOf(id));
            }};
  chooseGraph(graphFor(*subject_, step));
}

void AllocationModel::chooseGraph(std::size_t index) {
  graph_ = index;
  cursor_.moveBefore(graph().pass);
  moves_ = {};
  moves_[static_cast<std::size_t>(Run::Llvm)] = movesOfLlvm(graph(), llvm());
  setRules({static_cast<std::uint32_t>(graph().colours.size()), rules_.heedsFixed});
}

void AllocationModel::setRules(lab::Rules rules) {
  rules_ = rules;
  lab::Progress replayed{{graph(), rules}};
  std::erase_if(ownMoves(),
                [&](const lab::Move &move) { return replayed.apply(move).has_value(); });
  moves_[static_cast<std::size_t>(Run::ChaitinBriggs)] = chaitinBriggs(graph(), rules);
  moves_[static_cast<std::size_t>(Run::LinearScan)] = linearScan(graph(), rules);
  show(run_);
}

const std::vector<lab::Move> &AllocationModel::movesOf(Run run) const {
  return moves_[static_cast<std::size_t>(run)];
}

lab::Rules AllocationModel::rulesOf(Run run) const {
  return run == Run::Llvm ? lab::Rules{static_cast<std::uint32_t>(graph().colours.size()), false}
                          : rules_;
}

lab::Colouring AllocationModel::outcomeOf(Run run) const {
  return progressAfter(movesOf(run), graph(), rulesOf(run)).colouring;
}

void AllocationModel::show(Run run) {
  run_ = run;
  seek(run == Run::ByHand ? SIZE_MAX : 0);
}

std::optional<std::size_t> AllocationModel::nextOpen() const {
  for (std::size_t range = 0; range < graph().ranges.size(); ++range)
    if (progress_.colouring.isOpen(range))
      return range;
  return std::nullopt;
}

void AllocationModel::seek(std::size_t moves) {
  const std::vector<lab::Move> &all = movesOf(run_);
  position_ = run_ == Run::Llvm ? all.size() : std::min(moves, all.size());
  progress_ = progressAfter(std::span(all).first(position_), graph(), rulesOf(run_));
  select(run_ == Run::ByHand                   ? nextOpen()
         : run_ == Run::Llvm || position_ == 0 ? std::nullopt
                                               : std::optional(all[position_ - 1].range));
}

void AllocationModel::select(std::optional<std::size_t> range) {
  selected_ = range;
  clash_.reset();
  Q_EMIT changed();
}

void AllocationModel::colour(lab::Colour colour) {
  if (colour < rules_.registers)
    play(Kind::Assign, colour);
}

void AllocationModel::play(Kind kind, lab::Colour colour) {
  if (!selected_ || run_ != Run::ByHand)
    return;
  const lab::Move move{kind, *selected_, colour};
  refused_ = colour;
  clash_ = progress_.apply(move);
  if (clash_)
    return Q_EMIT changed();
  ownMoves().resize(position_);
  ownMoves().push_back(move);
  seek(SIZE_MAX);
}

void AllocationModel::undo() {
  if (!ownMoves().empty())
    ownMoves().pop_back();
  show(Run::ByHand);
}

void AllocationModel::restart() {
  ownMoves().clear();
  show(Run::ByHand);
}

std::string AllocationModel::fateOf(std::size_t range) const {
  const lab::LlvmAllocation::Fate &fate = llvm().fates[range];
  std::vector<std::string> clauses;
  if (fate.reg != 0)
    clauses.push_back("keeps it whole in " + names_.physical(fate.reg));
  if (fate.split)
    clauses.emplace_back("splits it into parts");
  if (fate.spilled)
    clauses.emplace_back(fate.split ? "spills some of them" : "spills it");
  if (fate.avoided)
    clauses.emplace_back("computes or loads it again where it is needed");
  return "LLVM " + (clauses.empty() ? "does away with it" : analysis::sequence(clauses)) + ".";
}

analysis::Narration AllocationModel::narration() const {
  const lab::Colouring &colouring = progress_.colouring;
  if (clash_ && selected_)
    return {"A clash", explain(*clash_, *selected_, refused_, graph(), names_)};
  if (run_ == Run::Llvm)
    return selected_ ? analysis::Narration{names_.range(graph().ranges[*selected_].reg),
                                           fateOf(*selected_)}
                     : analysis::Narration{
                           "What LLVM did",
                           cursor_.timeline().pass(graph().pass).spelling() +
                               " had all the registers. It can also split a range, or compute a "
                               "value again, and it keeps a register free for each reload. Click a "
                               "range for what became of it."};
  const auto method = static_cast<lab::Method>(run_);
  if (run_ == Run::ByHand && selected_) {
    const lab::Range &range = graph().ranges[*selected_];
    return {"Colour " + names_.range(range.reg),
            fmt::format("It has {}. Choose a register that none of them has, or spill it at a cost "
                        "of {}.",
                        analysis::counted(range.neighbours.size(), "neighbour"),
                        lab::spellCost(range.cost))};
  }
  if (run_ == Run::ByHand && position_ == movesOf(run_).size())
    return colouring.openCount() == 0
               ? analysis::Narration{"Every range has a place",
                                     "Hold your cost against the others in the table."}
               : analysis::Narration{"By hand", "Click a range, and then a register."};
  if (position_ > 0)
    return narrate(movesOf(run_)[position_ - 1], method, colouring, names_);
  return {std::string(titleOf(method)),
          run_ == Run::LinearScan
              ? "It takes the ranges as they begin, each as one interval with its holes filled in, "
                "and never looks at the graph. Press → to step."
              : "It takes the ranges out of the graph one by one, onto a stack, and then colours "
                "them as it puts them back. Press → to step."};
}

} // namespace cglens::views
