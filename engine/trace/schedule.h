// A scheduling region: its units and the edges between them.
#pragma once

#include "engine/trace/fields.h"
#include "engine/trace/ids.h"

#include <optional>
#include <string>
#include <vector>

namespace cglens::trace {

enum class DependenceKind : std::uint8_t {
  Data,
  Anti,
  Output,
  Order,
  Artificial,
  Cluster,
  Weak,
  Last = Weak
};

/// An edge, held by the unit that must come later.
struct Dependence {
  UnitNumber unit = 0;
  DependenceKind kind = DependenceKind::Data;
  std::uint32_t latency = 0;
  std::string reg; ///< As LLVM prints it; empty when the edge is not about one register.
  CGLENS_FIELDS(Dependence, unit, kind, latency, reg);
};

/// One version of an SUnit.
struct Unit {
  enum Flag : std::uint8_t {
    Call = 1,
    TwoAddress = 2,
    Commutable = 4,
    PhysicalDefs = 8,
    PhysicalClobbers = 16
  };
  UnitNumber number = 0;
  std::vector<NodeId> nodes; ///< A glue chain, top first.
  std::vector<Dependence> preds;
  std::uint32_t latency = 0;
  std::uint8_t flags = 0;
  std::string copy; ///< For a unit that the scheduler made to copy a register: from and to.
  CGLENS_FIELDS(Unit, number, nodes, preds, latency, flags, copy);
};

struct Region {
  RegionId id;
  BlockId block;
  std::string scheduler; ///< llc's name for it.
  CGLENS_FIELDS(Region, id, block, scheduler);
};

struct ScheduleDelta {
  std::optional<Region> opens; ///< Drops the units and picks so far.
  std::vector<Unit> units;
  CGLENS_FIELDS(ScheduleDelta, opens, units);
};

} // namespace cglens::trace
