// What each instruction of a function reads and writes, as far as liveness goes.
//
// An atom is what is live or not: a whole value, or one unit of a physical register that is read.
#pragma once

#include "engine/analysis/registers/computed_liveness.h"
#include "engine/analysis/registers/execution_order.h"

namespace cglens::analysis {

class Effects {
public:
  using Atom = std::uint32_t;
  using Word = std::uint64_t;
  static constexpr Atom AtomsInWord = 64;

  /// A value's atoms are consecutive.
  struct Followed {
    Value value;
    Atom first = 0;
    Atom end = 0;
  };
  struct Use {
    trace::InstructionId by;
    std::uint32_t value = 0; ///< Indexes `values`, but for a write.
    enum class Kind : std::uint8_t { Read, Write, DeadIfUnread } kind = Kind::Read;
    bool begins = false; ///< It is the first of an Act.
  };
  /// Atoms of one word, in one block.
  struct Bits {
    trace::BlockId block;
    Word atoms = 0;
  };
  struct OfWord {
    std::vector<Bits> exposed; ///< Read there before any write.
    std::vector<Bits> written;
    std::vector<Bits> feedingPhis;
  };

  Effects(const replay::Timeline &timeline, const replay::State &state, Values wanted);

  std::span<const Use> in(trace::BlockId block) const {
    const auto [first, end] = extents_[block.index()];
    return std::span(uses_).subspan(first, end - first);
  }
  /// The atoms that a write ends.
  const std::vector<Atom> &writtenBy(const Use &use) const { return atomLists_[use.value]; }

  std::vector<Followed> values;
  std::vector<std::uint32_t> owners; ///< For each atom, its value.
  std::vector<OfWord> words;

private:
  static constexpr std::uint32_t None = UINT32_MAX;

  std::optional<Value> followed(const trace::Operand &operand) const;
  std::uint32_t indexOf(Value value, bool withAtoms = true);
  const std::vector<std::uint32_t> &unitsOf(Value reg) const;
  void listAtomsOfUnits();
  void addReads(trace::BlockId block, const Act &act);
  /// The index of the list that `make` fills, which it does once for each key.
  template <class Make>
  std::uint32_t listFor(std::vector<std::uint32_t> &known, std::size_t key, Make make);
  void addWrite(trace::BlockId block, trace::InstructionId by, std::uint32_t list);
  void addWrite(trace::BlockId block, trace::InstructionId by, Value value, bool deadIfUnread);
  void addWrites(trace::BlockId block, const Act &act);

  const replay::State &state_;
  const std::vector<trace::RegisterMask> &masks_;
  const trace::Subtarget *subtarget_;
  const trace::RegisterMask *reserved_;
  Values wanted_;
  // Each value's place in `values`.
  std::vector<std::uint32_t> physicals_;
  std::unordered_map<Word, std::uint32_t> others_;
  std::map<std::uint32_t, std::vector<Atom>> atomsOfUnit_;
  std::vector<std::vector<Atom>> atomLists_;
  std::vector<std::uint32_t> listOfValue_;
  std::vector<std::uint32_t> listOfMask_;
  std::vector<Use> uses_;
  std::vector<std::pair<std::size_t, std::size_t>> extents_; ///< By block.
};

} // namespace cglens::analysis
