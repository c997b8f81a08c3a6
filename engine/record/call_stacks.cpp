#include "engine/record/call_stacks.h"

#include "engine/record/probes/passing_on.h"
#include "engine/record/symbols.h"

#include <unwind.h>

namespace cglens::record {
namespace {

using Frames = std::vector<CallStacks::Frame>;
using Names = std::map<const void *, std::string>;

// NOLINTBEGIN(performance-no-int-to-ptr): the unwinder deals in integers.
Frames unwind(std::size_t most) {
  std::pair<Frames, std::size_t> walk{{}, most};
  _Unwind_Backtrace(
      [](_Unwind_Context *context, void *data) {
        auto &[frames, limit] = *static_cast<decltype(walk) *>(data);
        int interrupted = 0;
        frames.push_back({reinterpret_cast<const void *>(_Unwind_GetIPInfo(context, &interrupted)),
                          reinterpret_cast<const void *const *>(_Unwind_GetCFA(context)) - 1,
                          interrupted != 0});
        return frames.size() < limit ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &walk);
  return walk.first;
}

// NOLINTEND(performance-no-int-to-ptr)

Names namesOf(const std::vector<Frames> &stacks) {
  Names names;
  for (const Frames &stack : stacks)
    for (const CallStacks::Frame &frame : stack)
      names[frame.address];
  nameFunctions(names);
  return names;
}

bool isOwn(llvm::StringRef name) {
  return name.starts_with("__wrap_") || name.contains("cglens::record") ||
         name.contains("cglens::edits") || name.contains("cglens::trace");
}

/// Those of a signal's handler are left out.
Frames fromFault(Frames frames) {
  if (const auto fault = std::ranges::find(frames, true, &CallStacks::Frame::interrupted);
      fault != frames.end())
    frames.erase(frames.begin(), fault);
  return frames;
}

/// From the pass outwards, every stack is the same.
std::vector<std::string> namesIn(const Frames &stack, Names &names, bool withOwn = false) {
  std::vector<std::string> kept;
  for (const CallStacks::Frame &frame : stack) {
    const std::string &name = names[frame.address];
    if (name.find("PassManager") != std::string::npos ||
        name == "MachineFunctionPass::runOnFunction")
      break;
    if (!name.empty() && (withOwn || !isOwn(name)) && !name.starts_with("__"))
      kept.push_back(name);
  }
  return kept;
}

} // namespace

std::uint32_t CallStacks::glimpse() {
  constexpr std::size_t Deepest = 18;
  const auto isInPlace = [](const Frame &frame) { return *frame.slot == frame.address; };
  std::vector<std::uint32_t> &known = byDepth_[__builtin_frame_address(0)];
  for (auto index = known.begin(); index != known.end(); ++index)
    if (std::ranges::all_of(stacks_[*index], isInPlace)) {
      std::rotate(known.begin(), index, index + 1);
      return known.front();
    }

  Frames frames = unwind(Deepest);
  std::erase_if(frames, [here = __builtin_frame_address(0)](const Frame &frame) {
    return static_cast<const void *>(frame.slot) < here;
  });
  std::vector<const void *> addresses(frames.size());
  std::ranges::transform(frames, addresses.begin(), &Frame::address);
  const auto [entry, isNew] = byAddresses_.try_emplace(std::move(addresses), stacks_.size());
  if (isNew && std::ranges::all_of(frames, isInPlace))
    known.insert(known.begin(), entry->second);
  if (isNew)
    stacks_.push_back(std::move(frames));
  kept_.resize(stacks_.size());
  return entry->second;
}

std::uint32_t CallStacks::at(const void *function) {
  const void *inside = static_cast<const char *>(function) + 1;
  const auto [entry, isNew] = byAddresses_.try_emplace({inside}, stacks_.size());
  if (isNew)
    stacks_.push_back({{inside}});
  kept_.resize(stacks_.size());
  return entry->second;
}

trace::CallStacks CallStacks::named() const {
  std::vector<Frames> wanted(stacks_.size());
  for (std::size_t index = 0; index < stacks_.size(); ++index)
    if (kept_[index])
      wanted[index] = stacks_[index];
  Names names = namesOf(wanted);
  trace::CallStacks all;
  std::map<std::string, std::uint32_t> indices;
  for (const Frames &frames : wanted) {
    std::vector<std::uint32_t> &stack = all.stacks.emplace_back();
    for (std::string &name : namesIn(frames, names)) {
      const auto [entry, isNew] = indices.try_emplace(name, all.names.size());
      if (isNew)
        all.names.push_back(std::move(name));
      stack.push_back(entry->second);
    }
  }
  return all;
}

bool CallStacks::reaches(std::uintptr_t frame) {
  std::uintptr_t outermost = 0;
  _Unwind_Backtrace(
      [](_Unwind_Context *context, void *data) {
        *static_cast<std::uintptr_t *>(data) = _Unwind_GetCFA(context);
        return _URC_NO_REASON;
      },
      &outermost);
  return outermost >= frame;
}

std::vector<std::string> CallStacks::current(bool withOwn) {
  constexpr std::size_t Deepest = 48;
  const Frames frames = withOwn ? fromFault(unwind(Deepest)) : unwind(Deepest);
  Names names = namesOf({frames});
  return namesIn(frames, names, withOwn);
}

bool CallStacks::faultIsOwn() {
  constexpr std::size_t Deepest = 256;
  const Frames frames = fromFault(unwind(Deepest));
  Names names = namesOf({frames});
  for (std::size_t index = 0; index + 1 < frames.size(); ++index)
    if (isOwn(names[frames[index].address])) {
      const void *mark = PassingOn::innermost;
      return mark <= static_cast<const void *>(frames[index].slot) ||
             mark > static_cast<const void *>(frames[index + 1].slot);
    }
  return false;
}

} // namespace cglens::record
