#include "engine/analysis/emission/assembly_diff.h"

#include "engine/analysis/compare/sequence_diff.h"

namespace cglens::analysis {
namespace {

bool isWordPart(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.' ||
         letter == '$';
}

template <class Visit> void forEachWord(std::string_view text, Visit visit) {
  for (std::size_t start = 0; start < text.size();) {
    const auto end = static_cast<std::size_t>(
        std::find_if_not(text.begin() + start, text.end(), isWordPart) - text.begin());
    visit(text.substr(start, std::max<std::size_t>(end - start, 1)));
    start = std::max(end, start + 1);
  }
}

/// As in .LCPI3_0 or .LJTI3_0, where the first number is the function's place in its module.
std::string withoutFunctionNumber(std::string_view word) {
  for (const std::string_view kind : {"CPI", "JTI"})
    if (const std::size_t at = word.find(kind);
        at <= 3 && word.find('_', at) != std::string_view::npos)
      return std::string(kind) + std::string(word.substr(word.find('_', at)));
  return std::string(word);
}

struct Side {
  explicit Side(const AssemblyListing &listing) {
    for (std::size_t index = 0; index < listing.lines.size(); ++index)
      if (const std::string_view text = listing.lines[index].text;
          listing.lines[index].kind == trace::Assembly::Kind::Label)
        labels.emplace(text.substr(0, text.size() - 1), index);
    for (const AssemblyLine &line : listing.lines) {
      std::string &key = texts.emplace_back();
      std::vector<std::size_t> &named = targets.emplace_back();
      forEachWord(line.plain(), [&](std::string_view word) {
        const auto label = labels.find(word);
        key += label != labels.end() ? "\x01" : withoutFunctionNumber(word);
        if (label != labels.end())
          named.push_back(label->second);
      });
      mnemonics.push_back(line.mnemonic());
    }
    keys.assign(texts.begin(), texts.end());
  }

  std::map<std::string_view, std::size_t> labels;
  std::vector<std::string> texts;
  std::vector<std::string_view> keys;
  std::vector<std::string_view> mnemonics;
  std::vector<std::vector<std::size_t>> targets; ///< The lines of the labels that each names.
};

} // namespace

std::vector<LinePair> pairLines(const AssemblyListing &a, const AssemblyListing &b) {
  const Side left(a);
  const Side right(b);
  std::vector<LinePair> pairs;
  std::size_t inA = 0;
  std::size_t inB = 0;
  const auto addAlone = [&](std::size_t endA, std::size_t endB) {
    while (inA < endA)
      pairs.push_back({.a = inA++});
    while (inB < endB)
      pairs.push_back({.b = inB++});
  };
  const auto addGap = [&](std::size_t endA, std::size_t endB) {
    const std::size_t startA = inA;
    const std::size_t startB = inB;
    for (const auto &[one, other] :
         commonLines(std::span(left.mnemonics).subspan(inA, endA - inA),
                     std::span(right.mnemonics).subspan(inB, endB - inB))) {
      addAlone(startA + one, startB + other);
      pairs.push_back({inA++, inB++});
    }
    addAlone(endA, endB);
  };
  std::unordered_map<std::size_t, std::size_t> partners;
  for (const auto &[one, other] : commonLines(left.keys, right.keys)) {
    addGap(one, other);
    partners[one] = other;
    pairs.push_back({inA++, inB++, true});
  }
  addGap(a.lines.size(), b.lines.size());

  // A branch is the same only if it leads to the same place.
  for (LinePair &pair : pairs)
    if (pair.same && pair.a && pair.b)
      pair.same = std::ranges::equal(left.targets[*pair.a], right.targets[*pair.b],
                                     [&](std::size_t one, std::size_t other) {
                                       const auto partner = partners.find(one);
                                       return partner != partners.end() && partner->second == other;
                                     });
  return pairs;
}

} // namespace cglens::analysis
