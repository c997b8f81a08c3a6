#include "engine/record/emission/printout.h"

#include "engine/record/emission/printed_line.h"

namespace cglens::record {
namespace {

using Kind = trace::Assembly::Kind;

/// Goes through stretches in the order of the text.
template <class Stretch> class Follower {
public:
  explicit Follower(const std::vector<Stretch> &all) : rest_(all) {}

  /// The stretch that `position` lies in, or null.
  const Stretch *at(std::size_t position) {
    while (!rest_.empty() && rest_.front().end <= position)
      rest_ = rest_.drop_front();
    return !rest_.empty() && rest_.front().begin <= position ? &rest_.front() : nullptr;
  }

private:
  llvm::ArrayRef<Stretch> rest_;
};

} // namespace

void Printout::assign(std::size_t begin, const Owner &owner) {
  // One that lies inside it, as when a bundle's members are printed one by one, stays as it is.
  if (!owners_.empty() && owners_.back().end > begin)
    begin = owners_.back().end;
  if (begin < size())
    owners_.push_back({begin, size(), owner});
}

void Printout::addMachineInstruction(std::size_t begin, std::size_t place) {
  if (begin < size() && (places_.empty() || places_.back().end <= begin))
    places_.push_back({begin, size(), place});
}

std::vector<Printout::Line> Printout::lines() const {
  std::vector<Line> all;
  std::vector<bool> loose; // As a label, it is kept only if the code names it.
  llvm::StringSet<> named;
  Follower owners(owners_);
  Follower places(places_);
  const void *toldTraffic = nullptr;
  const void *toldPlace = nullptr;
  for (std::size_t at = begin_; at < size();) {
    const llvm::StringRef whole = text().substr(at).split('\n').first;
    const auto *owner = owners.at(at);
    const auto *place = places.at(at);
    at += whole.size() + 1;
    const std::optional<PrintedLine> read = readLine(whole, commentMark_);
    if (!read || read->isDebugOrUnwindInfo())
      continue;
    const Owner of = owner != nullptr ? owner->value : Owner();
    Line &line = all.emplace_back(Line{{.instruction = of.instruction,
                                        .text = read->code.str(),
                                        .kind = read->kind,
                                        .comment = read->comment.str(),
                                        .block = of.block}});
    loose.push_back(owner == nullptr ||
                    ((of.block || of.instruction) && read->code.contains("tmp")));
    if (read->kind == Kind::Instruction && !of.instruction && place == nullptr)
      line.assembly.kind = Kind::Directive;
    if (read->kind != Kind::Label)
      addWords(read->code, named);
    if (line.assembly.kind != Kind::Instruction)
      continue;
    if (std::exchange(toldTraffic, owner) != owner)
      line.assembly.traffic = of.traffic;
    if (std::exchange(toldPlace, place) != place && place != nullptr)
      line.place = place->value;
  }
  std::vector<Line> kept;
  for (const auto &[line, isLoose] : llvm::zip(all, loose))
    if (!isLoose || line.assembly.kind != Kind::Label ||
        named.contains(llvm::StringRef(line.assembly.text).drop_back()))
      kept.push_back(std::move(line));
  return kept;
}

} // namespace cglens::record
