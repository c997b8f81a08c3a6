// Where each range of a graph lives. No two neighbours ever share a colour: `assign` refuses.
#pragma once

#include "engine/lab/registers/interference_graph.h"

namespace cglens::lab {

inline constexpr std::string_view ColouringInWords =
    "A range keeps one register throughout, or is spilled throughout. A spill costs a store for "
    "each instruction that writes the value and a reload for each that reads it, times the "
    "frequency of its block. Those need no register of their own here, as they would in real code.";

struct Rules {
  std::uint32_t registers = 0; ///< So many of the graph's colours may be used, from the first.
  bool heedsFixed = true;      ///< If not, calls and code that names a register are in no way.
  bool operator==(const Rules &) const = default;
};

struct SpillScore {
  std::size_t spilled = 0; ///< Ranges.
  std::size_t stores = 0;
  std::size_t reloads = 0;
  double cost = 0;
};

/// Why a range may not have a colour.
struct Clash {
  enum class Kind : std::uint8_t { NotInClass, Obstacle, Neighbour };
  Kind kind = Kind::NotInClass;
  const Choice *choice = nullptr;
  std::vector<std::size_t> holders;
};

class Colouring {
public:
  /// `graph` must outlive this.
  Colouring(const InterferenceGraph &graph, Rules rules);

  const InterferenceGraph &graph() const { return *graph_; }
  Rules rules() const { return rules_; }
  /// Null unless it has a register.
  const Choice *choiceOf(std::size_t range) const { return homes_[range].choice; }
  bool isSpilled(std::size_t range) const { return homes_[range].spilled; }
  bool isOpen(std::size_t range) const { return !isSpilled(range) && choiceOf(range) == nullptr; }
  std::size_t openCount() const;
  SpillScore score() const;

  /// Those that the rules allow, whatever its neighbours have.
  std::vector<const Choice *> usableBy(std::size_t range) const;
  /// The neighbours that have one of its colours.
  std::vector<std::size_t> holdersOf(std::size_t range, const Choice &choice) const;
  /// For the register that begins with this colour.
  std::optional<Clash> clashOf(std::size_t range, Colour colour) const;

  /// Does nothing if there is a clash.
  std::optional<Clash> assign(std::size_t range, Colour colour);
  void spill(std::size_t range) { homes_[range] = {.spilled = true}; }
  void clear(std::size_t range) { homes_[range] = {}; }

private:
  struct Home {
    const Choice *choice = nullptr;
    bool spilled = false;
  };

  const Choice *choiceFrom(std::size_t range, Colour colour) const;

  const InterferenceGraph *graph_;
  Rules rules_;
  std::vector<Home> homes_;
};

bool shareAColour(const Choice &one, const Choice &other);

} // namespace cglens::lab
