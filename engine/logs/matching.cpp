#include "engine/logs/matching.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace cglens::logs {
namespace {

using Key = std::uint64_t;
using Place = std::uint32_t;
constexpr Place New = Matching::New;

Key mixed(Key one, Key other) { return (one ^ (one >> 29U) ^ other) * 0x9E3779B97F4A7C15U; }
Key keyOf(std::string_view text) { return std::hash<std::string_view>()(text); }

/// Its text, less the numbers that LLVM gives afresh: those of blocks, and of unnamed IR values.
Key plainKeyOf(const PrintedInstruction &instruction) {
  const std::string_view text = instruction.text;
  Key key = mixed(instruction.line, instruction.column);
  std::size_t from = 0;
  for (const Mention &mention : instruction.mentions)
    if (mention.kind < Mention::Kind::Register && isNumber(instruction.nameOf(mention))) {
      key = mixed(key, keyOf(text.substr(from, mention.at - from)));
      from = mention.at + mention.size;
    }
  return mixed(key, keyOf(text.substr(from)));
}

struct Side {
  struct Item {
    Place block = 0;
    Key plain = 0;
    Key deep = 0;   ///< With the keys of what it reads, as IR has many instructions of one form.
    Key result = 0; ///< The name that it defines, if that lasts from dump to dump.
    Key opcode = 0;
  };

  explicit Side(const PrintedFunction &printed) : function(printed) {
    std::unordered_map<std::string_view, Place> makers;
    std::vector<const PrintedInstruction *> all;
    for (const PrintedBlock &block : function.blocks) {
      starts.push_back(static_cast<Place>(items.size()));
      for (const PrintedInstruction &one : block.code) {
        Item item{static_cast<Place>(starts.size() - 1), plainKeyOf(one), 0, 0, keyOf(one.opcode)};
        if (!one.mentions.empty() && one.mentions.front().defines) {
          const std::string_view name = one.nameOf(one.mentions.front());
          makers.emplace(name, items.size());
          item.result = function.level == trace::Level::Ir && isNumber(name) ? 0 : keyOf(name);
          // The copy that takes a PHI's place defines the same register, and is another
          // instruction.
          if (item.result != 0 && (one.flags & trace::Instruction::Phi) != 0)
            item.result = mixed(item.result, item.opcode);
        }
        items.push_back(item);
        all.push_back(&one);
      }
    }
    starts.push_back(static_cast<Place>(items.size()));
    for (const auto from : {&Item::plain, &Item::deep}) {
      const std::vector<Item> before = items;
      for (std::size_t index = 0; index < items.size(); ++index) {
        items[index].deep = items[index].plain;
        for (const Mention &mention : all[index]->mentions)
          if (const auto maker = makers.find(all[index]->nameOf(mention));
              mention.kind == Mention::Kind::Value && maker != makers.end())
            items[index].deep = mixed(items[index].deep, before[maker->second].*from);
      }
    }
  }

  const PrintedFunction &function;
  std::vector<Item> items;
  std::vector<Place> starts; ///< Of each block, and then the end.
};

class Matcher {
public:
  Matcher(const PrintedFunction &earlier, const PrintedFunction &later)
      : old_(earlier), new_(later),
        result_{std::vector(later.blocks.size(), New), std::vector(new_.items.size(), New)},
        takenBlocks_(earlier.blocks.size()), taken_(old_.items.size()) {}

  Matching run() {
    matchBlocks();
    using Item = Side::Item;
    for (const auto key : {&Item::deep, &Item::plain})
      matchBy(key, Within::Block);
    // What is left may have been edited, or have moved to another block.
    matchBy(&Item::deep, Within::Function);
    matchBy(&Item::result, Within::Block);
    for (const auto key : {&Item::plain, &Item::opcode})
      for (Place block = 0; block < result_.blocks.size(); ++block)
        if (result_.blocks[block] != New)
          matchInGaps(block, key);
    return std::move(result_);
  }

private:
  enum class Within : std::uint8_t { Block, Function };

  const PrintedBlock &oldBlock(Place place) const { return old_.function.blocks[place]; }
  const PrintedBlock &newBlock(Place place) const { return new_.function.blocks[place]; }
  bool isMachine() const { return new_.function.level == trace::Level::Machine; }

  void pairBlocks(Place former, Place later) {
    if (former >= takenBlocks_.size() || later >= result_.blocks.size() || takenBlocks_[former] ||
        result_.blocks[later] != New)
      return;
    takenBlocks_[former] = true;
    result_.blocks[later] = former;
  }

  void pair(Place former, Place later) {
    taken_[former] = true;
    result_.instructions[later] = former;
  }

  /// Pairs of blocks that share instructions which are unique on both sides, the best first.
  std::vector<std::pair<Place, Place>> blocksByContent() const {
    std::map<std::pair<Place, Place>, int> votes;
    for (const auto key : {&Side::Item::deep, &Side::Item::plain})
      for (const auto &[bucket, places] : buckets(key, Within::Function))
        if (places.first.size() == 1 && places.second.size() == 1)
          ++votes[{old_.items[places.first[0]].block, new_.items[places.second[0]].block}];
    std::vector<std::pair<int, std::pair<Place, Place>>> ranked;
    ranked.reserve(votes.size());
    for (const auto &[blocks, count] : votes)
      ranked.emplace_back(-count, blocks);
    std::ranges::sort(ranked);
    std::vector<std::pair<Place, Place>> pairs;
    std::set<Place> formers;
    std::set<Place> laters;
    for (const auto &[count, blocks] : ranked)
      if (!formers.contains(blocks.first) && laters.insert(blocks.second).second) {
        formers.insert(blocks.first);
        pairs.push_back(blocks);
      }
    return pairs;
  }

  /// The part of a machine block's label that names its IR block.
  static std::string_view originOf(const PrintedBlock &block) {
    const std::string_view label = block.label;
    return label.starts_with(" (%ir-block.") ? label.substr(0, label.find_first_of(",)"))
                                             : label.substr(0, label.find(" ("));
  }

  void matchBlocks() {
    std::unordered_map<std::string_view, Place> byName;
    std::set<std::string_view> laterNames;
    for (Place place = 0; place < takenBlocks_.size(); ++place)
      byName.emplace(oldBlock(place).name, place);
    for (const PrintedBlock &block : new_.function.blocks)
      laterNames.insert(block.name);
    const std::vector<std::pair<Place, Place>> byContent = blocksByContent();
    const bool renumbered = std::ranges::any_of(byContent, [&](const auto &blocks) {
      const std::string &was = oldBlock(blocks.first).name;
      const std::string &is = newBlock(blocks.second).name;
      return was != is && isNumber(is) && laterNames.contains(was) && byName.contains(is);
    });
    const auto pairByName = [&](bool numbersToo) {
      for (Place place = 0; place < result_.blocks.size(); ++place)
        if (const auto same = byName.find(newBlock(place).name);
            same != byName.end() && (numbersToo || !isNumber(same->first)) &&
            originOf(oldBlock(same->second)) == originOf(newBlock(place)))
          pairBlocks(same->second, place);
    };
    pairByName(isMachine() && !renumbered);
    pairBlocks(0, 0);
    for (const auto &[former, later] : byContent)
      if (!isMachine() || originOf(oldBlock(former)) == originOf(newBlock(later)))
        pairBlocks(former, later);
    if (isMachine())
      pairByOrigin();
    for (Place place = 1; place < result_.blocks.size(); ++place)
      if (const Place before = result_.blocks[place - 1];
          before != New && before + 1 < takenBlocks_.size() &&
          originOf(oldBlock(before + 1)) == originOf(newBlock(place)))
        pairBlocks(before + 1, place);
  }

  void pairByOrigin() {
    std::map<std::string_view, std::pair<std::vector<Place>, std::vector<Place>>> left;
    for (Place place = 0; place < takenBlocks_.size(); ++place)
      if (!takenBlocks_[place])
        left[originOf(oldBlock(place))].first.push_back(place);
    for (Place place = 0; place < result_.blocks.size(); ++place)
      if (result_.blocks[place] == New)
        left[originOf(newBlock(place))].second.push_back(place);
    for (const auto &[origin, places] : left)
      if (!origin.empty() && places.first.size() == 1 && places.second.size() == 1)
        pairBlocks(places.first.front(), places.second.front());
  }

  using Buckets = std::unordered_map<Key, std::pair<std::vector<Place>, std::vector<Place>>>;

  /// The instructions of both sides that have no match yet.
  Buckets buckets(Key Side::Item::*key, Within within) const {
    Buckets all;
    const auto bucketOf = [&](const Side::Item &item, Place block) {
      return mixed(item.*key, within == Within::Block ? block : 0);
    };
    for (Place place = 0; place < old_.items.size(); ++place)
      if (const Side::Item &item = old_.items[place]; !taken_[place] && item.*key != 0)
        all[bucketOf(item, item.block)].first.push_back(place);
    for (Place place = 0; place < new_.items.size(); ++place)
      if (const Side::Item &item = new_.items[place]; result_.instructions[place] == New)
        if (const auto bucket = all.find(bucketOf(item, result_.blocks[item.block]));
            bucket != all.end())
          bucket->second.second.push_back(place);
    return all;
  }

  /// Look-alikes are paired in order, if there are as many on each side.
  void matchBy(Key Side::Item::*key, Within within) {
    for (const auto &[bucket, places] : buckets(key, within))
      if (const auto &[formers, laters] = places;
          formers.size() == laters.size() && (within == Within::Block || formers.size() == 1))
        for (std::size_t index = 0; index < formers.size(); ++index)
          pair(formers[index], laters[index]);
  }

  /// Each is looked for after the match of the one before it, as far as the next that has a match.
  void matchInGaps(Place block, Key Side::Item::*key) {
    constexpr Place Furthest = 64;
    const Place former = result_.blocks[block];
    Place next = old_.starts[former];
    for (Place place = new_.starts[block]; place < new_.starts[block + 1]; ++place) {
      const Place end = std::min(old_.starts[former + 1], next + Furthest);
      for (Place other = next; result_.instructions[place] == New && other < end && !taken_[other];
           ++other)
        if (old_.items[other].*key == new_.items[place].*key)
          pair(other, place);
      if (const Place found = result_.instructions[place];
          found != New && old_.items[found].block == former)
        next = found + 1;
    }
  }

  Side old_;
  Side new_;
  Matching result_;
  std::vector<bool> takenBlocks_;
  std::vector<bool> taken_;
};

} // namespace

Matching match(const PrintedFunction &earlier, const PrintedFunction &later) {
  return Matcher(earlier, later).run();
}

bool holdsBlocks(const PrintedFunction &function, const PrintedFunction &loop) {
  std::unordered_map<std::string_view, const PrintedBlock *> byName;
  for (const PrintedBlock &block : function.blocks)
    byName.emplace(block.name, &block);
  return std::ranges::all_of(loop.blocks, [&](const PrintedBlock &block) {
    const auto same = byName.find(block.name);
    return same != byName.end() && *same->second == block;
  });
}

} // namespace cglens::logs
