#include "engine/analysis/variables/dwarf_entries.h"

namespace cglens::analysis {
namespace {

using trace::Instruction;
using Kept = std::vector<const Entry *>;

/// LLVM puts one label between two instructions that emit code, so it goes by the first's rank.
using Label = std::uint32_t;

struct Listed {
  Label begin = 0;
  Label end = 0;
  DwarfEntry entry;
};

class Lister {
public:
  Lister(const LinearCode &code, const ScopeRanges &scopes)
      : code_(code), scopes_(scopes), bytes_(bytesOf(code)),
        functionEnd_(code.rank(code.size() - 1) + 1), offsets_(functionEnd_ + 1, UINT64_MAX) {
    for (Position at = 0; at < code.size(); ++at)
      if (code.emitsCode(at))
        emitting_.push_back(at);
  }

  Kept trim(const History &history, trace::ScopeId scope) const {
    std::span<const Stretch> ahead = scopes_.of(scope);
    const bool trims = !ahead.empty() && !scopes_.isOutermost(scope);
    std::vector<int> closes(history.size());
    Kept kept;
    for (std::size_t index = 0; index < history.size(); ++index) {
      const Entry &entry = history[index];
      if (closes[index] == 0 && trims &&
          (entry.isClobber() || !meets(entry, entry.end ? &history[*entry.end] : nullptr, ahead)))
        continue;
      kept.push_back(&entry);
      if (entry.end)
        ++closes[*entry.end];
    }
    return kept;
  }

  /// A label lies where the first that wants it stands, which may be before or after padding.
  void placeLabels(const std::vector<Kept> &all) {
    if (bytes_.empty())
      return;
    const auto want = [&](Label label, std::uint64_t offset) {
      offsets_[label] = std::min(offsets_[label], offset);
    };
    for (const Kept &kept : all)
      for (const Entry *entry : kept)
        want(code_.rank(entry->at), bytes_[entry->at].end);
    for (std::size_t scope = 0; scope < code_.timeline().function().scopes.size(); ++scope)
      for (const Stretch range : scopes_.of(trace::ScopeId(scope))) {
        want(code_.rank(range.begin) - 1, bytes_[range.begin].begin);
        want(code_.rank(range.end - 1), bytes_[range.end - 1].end);
      }
    for (Position at = 0; at < code_.size(); ++at)
      if (code_[at].is(Instruction::Call) || code_[at].opcode == "DBG_LABEL")
        want(code_.rank(at), bytes_[at].end);
    offsets_.front() = 0;
    offsets_.back() = code_.timeline().function().offsets.value_or(trace::CodeOffsets()).size;
  }

  std::vector<DwarfEntry> throughout(trace::ScopeId scope, const Kept &parts) const {
    std::vector<Listed> list;
    if (scopes_.isOutermost(scope))
      list.push_back({0, functionEnd_});
    else
      for (const Stretch range : scopes_.of(scope))
        list.push_back({code_.rank(range.begin) - 1, code_.rank(range.end - 1)});
    for (Listed &one : list)
      one.entry = {.parts = parts, .single = true};
    return measured(std::move(list));
  }

  std::vector<DwarfEntry> entriesOf(const trace::Variable &variable, const History &history,
                                    const Kept &kept) const {
    if (scopes_.of(variable.scope).empty() || std::ranges::none_of(kept, &Entry::hasLocation))
      return {};
    if ((kept.size() == 1 || (kept.size() == 2 && kept[1]->isClobber())) &&
        holdsThroughout(*kept[0], kept.size() == 2 ? kept[1] : nullptr))
      return throughout(variable.scope, {kept[0]});
    std::vector<Listed> list = listOf(history, kept, fromTheStart(variable, kept));
    const bool plain = std::ranges::all_of(kept, [&](const Entry *one) {
      return one->isClobber() || (one->hasLocation() && !fragmentOf(*one));
    });
    if (plain && list.size() == 1 &&
        holdsThroughout(*kept[0], kept.back()->isClobber() ? kept.back() : nullptr))
      return throughout(variable.scope, list[0].entry.parts);
    return measured(std::move(list));
  }

private:
  const std::optional<trace::Fragment> &fragmentOf(const Entry &entry) const {
    return debugValueAt(code_, entry.value).fragment;
  }

  /// Drops from `ahead` the ranges that no later entry can meet.
  bool meets(const Entry &entry, const Entry *end, std::span<const Stretch> &ahead) const {
    for (std::size_t index = 0; index < ahead.size(); ++index) {
      const std::uint32_t last = code_.rank(ahead[index].end - 1);
      if (end != nullptr && code_.rank(end->at) < code_.rank(ahead[index].begin))
        return false;
      if ((end != nullptr && code_.rank(end->at) <= last) || code_.rank(entry.at) < last) {
        ahead = ahead.subspan(index);
        return true;
      }
    }
    return false;
  }

  bool holdsThroughout(const Entry &entry, const Entry *end) const {
    const trace::ScopeId scope = code_[entry.at].location.scope;
    const std::span<const Stretch> ranges = scopes_.of(scope);
    if (ranges.empty())
      return false;
    const std::uint32_t block = code_.blockAt(entry.at);
    if (code_.rank(entry.at) >= code_.rank(ranges.front().begin)) {
      if (code_.blockAt(ranges.front().begin) != block)
        return false;
      for (Position at = entry.at;
           at > code_.blocks()[block].begin && !code_[at - 1].is(Instruction::FrameSetup); --at)
        if (code_.emitsCode(at - 1) && scopes_.encloses(scope, code_[at - 1].location.scope))
          return false;
    }
    if (end == nullptr || code_.rank(end->at) >= code_.rank(ranges.back().end - 1))
      return true;
    // A lone constant in a block that nothing leads to is taken to hold for good.
    const auto leadsHere = [&](const LinearCode::Block &other) {
      return std::ranges::count(other.successors, block) > 0;
    };
    return std::ranges::all_of(entry.places,
                               [](const trace::Operand &one) {
                                 return one.kind == trace::OperandKind::Immediate;
                               }) &&
           std::ranges::none_of(code_.blocks(), leadsHere);
  }

  /// A parameter's first values count from the function's start, unless they are in registers.
  Kept fromTheStart(const trace::Variable &variable, const Kept &kept) const {
    Kept early;
    if (variable.argument == 0 || !variable.scope)
      return early;
    // LLVM does so even in a copy of the function that is inlined into itself.
    const std::vector<trace::Scope> &all = code_.timeline().function().scopes;
    if (const trace::Scope &own = all[variable.scope.index()];
        std::tie(own.function, own.file, own.line) !=
        std::tie(all[0].function, all[0].file, all[0].line))
      return early;
    for (const Entry *entry : kept) {
      if (entry->isClobber())
        continue;
      if (std::ranges::any_of(entry->places,
                              [](const auto &one) { return registerOf(one).has_value(); }) ||
          std::ranges::any_of(early, [&](const Entry *one) {
            return overlap(fragmentOf(*one), fragmentOf(*entry));
          }))
        break;
      early.push_back(entry);
    }
    return early;
  }

  std::vector<Listed> listOf(const History &history, const Kept &kept, const Kept &early) const {
    const auto labelOf = [&](const Entry *entry) {
      return std::ranges::count(early, entry) > 0 ? 0 : code_.rank(entry->at);
    };
    const auto endsBy = [&](const Entry *entry, const Entry *by) {
      return entry->end && &history[*entry->end] <= by;
    };
    const auto same = [&](const Entry *one, const Entry *other) {
      return sayTheSame(code_[one->value], code_[other->value]);
    };
    std::vector<Listed> list;
    Kept open;
    for (auto entry = kept.begin(); entry != kept.end(); ++entry) {
      std::erase_if(open, [&](const Entry *one) { return endsBy(one, *entry); });
      if ((*entry)->hasLocation())
        open.push_back(*entry);
      const Entry *next = entry + 1 != kept.end() ? entry[1] : nullptr;
      Listed one{labelOf(*entry), next != nullptr ? labelOf(next) : functionEnd_, {.parts = open}};
      if (open.empty() || one.begin == one.end)
        continue;
      std::ranges::sort(one.entry.parts, {}, [&](const Entry *part) {
        return fragmentOf(*part).value_or(trace::Fragment()).offset;
      });
      if (next != nullptr) {
        const auto ended =
            std::ranges::find_if(open, [&](const Entry *part) { return endsBy(part, next); });
        one.entry.ended = ended != open.end() ? *ended : nullptr;
        one.entry.closer = next->at;
      }
      if (!list.empty() && list.back().end == one.begin &&
          std::ranges::equal(list.back().entry.parts, one.entry.parts, same)) {
        one.begin = list.back().begin;
        one.entry.parts = std::move(list.back().entry.parts);
        list.pop_back();
      }
      list.push_back(std::move(one));
    }
    return list;
  }

  /// Less those that cover no code, or that DWARF cannot say.
  std::vector<DwarfEntry> measured(std::vector<Listed> list) const {
    std::vector<DwarfEntry> entries;
    for (auto &[begin, end, entry] : list) {
      const Label last = std::min(end, functionEnd_ - 1);
      if (!bytes_.empty())
        entry.bytes = {offsets_[begin], offsets_[end]};
      const auto isUnsaid = [&](const Entry *part) {
        return !dwarfCanSay(code_, debugValueAt(code_, part->value), part->places);
      };
      // What LLVM has written before it gives up makes an entry: padding, or the first of several
      // operands.
      const bool padded = !entry.single && std::ranges::any_of(entry.parts, [&](const Entry *part) {
        return fragmentOf(*part).value_or(trace::Fragment()).offset > 0 ||
               (part->places.size() > 1 && dwarfCanSay(code_, debugValueAt(code_, part->value),
                                                       std::span(part->places).first(1)));
      });
      if (std::erase_if(entry.parts, isUnsaid) > 0 && entry.parts.empty() && !padded)
        continue;
      if (begin >= last || (entry.bytes && entry.bytes->begin == entry.bytes->end))
        continue;
      entry.stretch = {emitting_[begin], emitting_[last - 1] + 1};
      entries.push_back(std::move(entry));
    }
    return entries;
  }

  const LinearCode &code_;
  const ScopeRanges &scopes_;
  std::vector<Bytes> bytes_;
  Label functionEnd_;
  std::vector<std::uint64_t> offsets_;
  std::vector<Position> emitting_;
};

} // namespace

bool dwarfCanSay(const LinearCode &code, const trace::DebugValue &value,
                 std::span<const trace::Operand> places) {
  const trace::Subtarget *subtarget = code.timeline().subtarget(code.state());
  const std::uint32_t version =
      code.state().history != nullptr ? code.state().history->dwarfVersion : 0;
  // Before version 4, DWARF cannot compute a value from a register.
  if (version != 0 && version < 4 && !value.entryValue &&
      value.operations.ends_with("DW_OP_stack_value") &&
      std::ranges::count(places, trace::OperandKind::PhysicalRegister, &trace::Operand::kind) > 0)
    return false;
  return subtarget == nullptr || std::ranges::all_of(places, [&](const trace::Operand &place) {
           const std::vector<trace::Register> &all = subtarget->registers;
           const auto index = static_cast<std::size_t>(place.value);
           if (place.kind != trace::OperandKind::PhysicalRegister || index >= all.size() ||
               all[index].dwarfRegister != 0)
             return true;
           const auto part = std::ranges::find_if(all, [&](const trace::Register &one) {
             return one.dwarfRegister != 0 && one.overlaps(all[index]);
           });
           return part != all.end() &&
                  (value.operations.empty() ||
                   (value.fragment && value.fragment->bits <= all[part->dwarfRegister].bits));
         });
}

std::vector<Bytes> bytesOf(const LinearCode &code) {
  const auto &offsets = code.timeline().function().offsets;
  if (!offsets || code.state().history == nullptr)
    return {};
  std::vector<Bytes> bytes(code.size());
  std::vector<bool> given(code.size());
  for (const trace::ByteSpan &span : offsets->spans)
    if (const Position at = code.positionOf(span.instruction); at != Nowhere) {
      bytes[at] = {span.begin, span.end};
      given[at] = true;
    }
  for (Position at = 1; at < code.size(); ++at)
    if (!given[at])
      bytes[at] = {bytes[at - 1].end, bytes[at - 1].end};
  return bytes;
}

std::vector<std::vector<DwarfEntry>> dwarfEntriesOf(const LinearCode &code,
                                                    const ScopeRanges &scopes,
                                                    const std::vector<History> &histories) {
  const std::vector<trace::Variable> &variables = code.timeline().function().variables;
  std::vector<std::vector<DwarfEntry>> entries(variables.size());
  if (code.size() == 0 || !code.isPropagated())
    return entries;
  Lister lister(code, scopes);
  std::vector<Kept> kept(variables.size());
  for (std::size_t index = 0; index < variables.size(); ++index)
    kept[index] = lister.trim(histories[index], variables[index].scope);
  lister.placeLabels(kept);
  for (std::size_t index = 0; index < variables.size(); ++index)
    entries[index] = lister.entriesOf(variables[index], histories[index], kept[index]);
  if (code.state().history == nullptr)
    return entries;
  for (const trace::FrameVariable &one : code.state().history->frameVariables)
    entries[one.value.variable.index()] =
        lister.throughout(variables[one.value.variable.index()].scope, {});
  return entries;
}

} // namespace cglens::analysis
