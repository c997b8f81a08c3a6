#include "engine/analysis/flow/value_graph.h"

#include "engine/analysis/flow/decoder.h"

namespace cglens::analysis::flow {

class ValueGraph::Renamer {
public:
  explicit Renamer(ValueGraph &graph)
      : graph_(graph), blocks_(graph.blocks_), latest_(graph.locations_.size(), Undefined) {}

  void placeMeetings() {
    const std::vector<Use> uses = survey();
    std::ranges::sort(writes_);
    std::vector<Location> placed(blocks_.size(), Void);
    std::vector<std::uint32_t> work;
    for (auto next = writes_.begin(); next != writes_.end();) {
      const Location location = next->first;
      for (; next != writes_.end() && next->first == location; ++next)
        work.push_back(next->second);
      if (!uses[location].needsMeetings && !graph_.locations_.isUnit(location))
        work.clear();
      while (!work.empty()) {
        const std::uint32_t block = work.back();
        work.pop_back();
        for (const std::uint32_t join : blocks_[block].frontier)
          if (std::exchange(placed[join], location) != location) {
            addMeeting(join, location);
            work.push_back(join);
          }
      }
    }
  }

  void rename() {
    for (Location unit = 1; unit < graph_.locations_.unitsEnd(); ++unit) {
      latest_[unit] = graph_.size();
      graph_.nodes_.push_back({.kind = Node::Kind::Given, .at = 0, .location = unit});
    }
    graph_.values_.resize(graph_.sources_.size());
    feed(None, 0);
    std::vector<std::pair<std::uint32_t, std::size_t>> path; // With how much there was to undo.
    for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
      for (; !path.empty() && !blocks_.dominates(path.back().first, block); path.pop_back())
        for (; installed_.size() > path.back().second; installed_.pop_back())
          latest_[graph_[installed_.back()].location] = graph_[installed_.back()].overwrote;
      path.emplace_back(block, installed_.size());
      walk(block);
    }
  }

private:
  struct Use {
    std::uint32_t writtenIn = None; ///< The latest block.
    std::uint32_t blocks = 0;       ///< That write it.
    bool needsMeetings = false;
  };

  // A location needs none if one block writes it, and lies on every path to what reads it.
  std::vector<Use> survey() {
    std::vector<Use> uses(graph_.locations_.size());
    std::vector<std::pair<Location, std::uint32_t>> exposed;
    const auto written = [&](Location location, std::uint32_t block) {
      if (std::exchange(uses[location].writtenIn, block) != block) {
        ++uses[location].blocks;
        writes_.emplace_back(location, block);
      }
    };
    for (std::uint32_t block = 0; block < blocks_.size(); ++block)
      for (const ValueId given : graph_.atStart_[block])
        writes_.emplace_back(graph_[given].location, block);
    phis_.resize(blocks_.size());
    for (std::uint32_t index = 0; index < graph_.items_.size(); ++index) {
      const Item &item = graph_.items_[index];
      for (const Read &read : graph_.readsOf(index))
        for (const Location location : graph_.sourcesOf(read))
          if (uses[location].writtenIn != item.block)
            exposed.emplace_back(location, item.instruction->is(trace::Instruction::Debug)
                                               ? None
                                               : blocks_[item.block].dominator);
      for (ValueId value = item.firstWrite; value < item.writesEnd; ++value) {
        written(graph_[value].location, item.block);
        if (graph_[value].kind != Node::Kind::Meeting)
          continue;
        phis_[item.block].push_back(value);
        const std::span<const Location> inputs = graph_.inputsOf(value);
        for (std::size_t place = 0; place < inputs.size(); ++place)
          exposed.emplace_back(inputs[place], blocks_[item.block].predecessors[place]);
      }
    }
    for (const auto &[location, above] : exposed) {
      Use &use = uses[location];
      use.needsMeetings |= use.blocks > 1 || (use.blocks == 1 && above != None &&
                                              !blocks_.dominates(use.writtenIn, above));
    }
    return uses;
  }

  void addMeeting(std::uint32_t block, Location location) {
    graph_.atStart_[block].push_back(graph_.size());
    phis_[block].push_back(graph_.size());
    graph_.nodes_.push_back({.kind = Node::Kind::Meeting,
                             .at = block,
                             .location = location,
                             .input = static_cast<ValueId>(graph_.inputs_.size())});
    graph_.inputs_.insert(graph_.inputs_.end(), blocks_[block].predecessors.size(), location);
  }

  void install(ValueId value) {
    Node &node = graph_.nodes_[value];
    node.overwrote = std::exchange(latest_[node.location], value);
    installed_.push_back(value);
  }

  void feed(std::uint32_t from, std::uint32_t to) {
    const std::vector<std::uint32_t> &predecessors = blocks_[to].predecessors;
    const auto place = std::ranges::find(predecessors, from) - predecessors.begin();
    for (const ValueId meeting : phis_[to]) {
      ValueId &input = graph_.inputs_[graph_[meeting].input + place];
      input = latest_[input];
    }
  }

  void walk(std::uint32_t block) {
    for (const Node::Kind kind : {Node::Kind::Meeting, Node::Kind::Given})
      for (const ValueId value : graph_.atStart_[block])
        if (graph_[value].kind == kind)
          install(value);
    for (auto [index, end] = graph_.itemsOf(block); index < end; ++index) {
      for (const Read &read : graph_.readsOf(index))
        for (std::uint32_t lane = read.first; lane < read.first + read.lanes; ++lane)
          graph_.values_[lane] = latest_[graph_.sources_[lane]];
      const Item &item = graph_.items_[index];
      for (ValueId value = item.firstWrite; value < item.writesEnd; ++value) {
        install(value);
        if (Node &node = graph_.nodes_[value]; node.kind == Node::Kind::Copy ||
                                               node.kind == Node::Kind::Reloaded ||
                                               node.kind == Node::Kind::Leftover)
          node.input = node.input == None ? node.overwrote : graph_.values_[node.input];
      }
    }
    for (const std::uint32_t successor : blocks_[block].successors)
      feed(block, successor);
  }

  ValueGraph &graph_;
  const Dominance &blocks_;
  std::vector<std::pair<Location, std::uint32_t>> writes_; ///< With their blocks.
  std::vector<std::vector<ValueId>> phis_;                 ///< All meetings, by block.
  std::vector<ValueId> latest_;
  std::vector<ValueId> installed_;
};

ValueGraph::ValueGraph(const replay::Timeline &timeline, const replay::State &state)
    : locations_(timeline.derived<Locations>()), transfers_(timeline.derived<Transfers>()),
      blocks_(locations_.subtarget() != nullptr && state.level == trace::Level::Machine
                  ? Dominance(state)
                  : Dominance(replay::State())),
      nodes_{{.kind = Node::Kind::Undefined}, {.kind = Node::Kind::Padding}},
      reserved_(locations_.reserved() && blocks_.size() > 0
                    ? locations_.inAll(state.facts.reserved.value_or(*locations_.reserved()))
                    : std::vector<bool>(locations_.unitsEnd())),
      liveAtEntry_(reserved_), atStart_(blocks_.size()), ssa_(state.facts.ssa) {
  if (blocks_.size() > 0) {
    places_.assign(state.instructions.size(), None);
    for (const trace::LiveIn &liveIn : state[blocks_[0].id].header->liveIns)
      for (const Location unit : locations_.ofPhysical(liveIn.reg))
        liveAtEntry_[unit] = true;
    if (!state.facts.tracksLiveness)
      liveAtEntry_.assign(liveAtEntry_.size(), true);
    Decoder(*this, state).decodeAll();
    Renamer renamer(*this);
    renamer.placeMeetings();
    renamer.rename();
  }
  findRoots();
}

void ValueGraph::findRoots() {
  roots_.resize(nodes_.size());
  std::vector<ValueId> meetings;
  for (ValueId value = 0; value < size(); ++value) {
    roots_[value] = nodes_[value].kind == Node::Kind::Copy ? nodes_[value].input : value;
    if (nodes_[value].kind == Node::Kind::Meeting)
      meetings.push_back(value);
  }
  const auto follow = [&](ValueId value) {
    while (roots_[value] != value)
      value = roots_[value] = roots_[roots_[value]];
    return value;
  };
  std::ranges::sort(meetings, {}, [&](ValueId one) { return std::pair(nodes_[one].at, one); });
  const auto dissolve = [&](ValueId meeting) {
    ValueId only = None;
    for (ValueId input : inputsOf(meeting)) {
      input = follow(input);
      if (input != meeting && only != None && input != only)
        return false;
      only = input != meeting ? input : only;
    }
    roots_[meeting] = only != None ? only : Undefined;
    return true;
  };
  while (std::erase_if(meetings, dissolve) > 0) {
  }
  for (ValueId value = 0; value < size(); ++value)
    roots_[value] = follow(value);
}

const Read *ValueGraph::findRead(std::uint32_t item, std::uint32_t operand) const {
  const std::span<const Read> reads = readsOf(item);
  const auto found = std::ranges::find(reads, operand, &Read::operand);
  return found != reads.end() ? &*found : nullptr;
}

std::uint32_t ValueGraph::writerOf(ValueId value) const {
  if (nodes_[value].kind == Node::Kind::Given)
    return None;
  if (nodes_[value].kind != Node::Kind::Meeting)
    return nodes_[value].at;
  const auto item = std::ranges::upper_bound(items_, value, {}, &Item::writesEnd);
  return item != items_.end() ? static_cast<std::uint32_t>(item - items_.begin()) : None;
}

bool ValueGraph::isGarbage(ValueId root) const {
  const Node &node = nodes_[root];
  return node.kind == Node::Kind::Undefined || node.kind == Node::Kind::Clobbered ||
         (node.kind == Node::Kind::Given && node.at == 0 && !liveAtEntry_[node.location] &&
          !locations_.isConstant(node.location));
}

bool ValueGraph::isLiveAfter(std::uint32_t item, Location location) const {
  std::vector<bool> seen(blocks_.size());
  for (std::vector work{std::pair(items_[item].block, item + 1)}; !work.empty();) {
    auto [block, index] = work.back();
    work.pop_back();
    bool open = true;
    for (; open && index < itemsOf(block).second; ++index) {
      if (instruction(index).is(trace::Instruction::Debug))
        continue;
      for (const Read &read : readsOf(index))
        if (std::ranges::count(sourcesOf(read), location) > 0)
          return true;
      for (ValueId value = items_[index].firstWrite; value < items_[index].writesEnd; ++value)
        open = open && nodes_[value].location != location;
    }
    for (const std::uint32_t next : blocks_[block].successors)
      if (open && !seen[next]) {
        seen[next] = true;
        work.emplace_back(next, itemsOf(next).first);
      }
  }
  return false;
}

} // namespace cglens::analysis::flow
