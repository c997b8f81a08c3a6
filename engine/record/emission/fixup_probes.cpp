#include "engine/record/emission/fixup_probes.h"

#include "engine/record/llvm_version.h"
#include "engine/record/probes/virtual_probe.h"
#include "engine/record/recording.h"

#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCAssembler.h>
#include <llvm/MC/MCObjectStreamer.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cglens::record {

#if LLVM_VERSION_MAJOR >= 22

CGLENS_VIRTUAL_PROBE(applyFixup, Assembly, &llvm::MCAsmBackend::applyFixup, void,
                     llvm::MCAsmBackend *backend, const llvm::MCFragment *fragment,
                     const llvm::MCFixup *fixup, const void *target, std::uint8_t *data,
                     std::uint64_t value, bool resolved) {
  Recording *recording = Recording::active();
  if (recording == nullptr)
    return applyFixup(backend, fragment, fixup, target, data, value, resolved);
  const llvm::SaveAndRestore scope(recording->errors().culprit(),
                                   recording->fixups().ownerOf(*fragment, fixup->getOffset()));
  applyFixup(backend, fragment, fixup, target, data, value, resolved);
}

void FixupOwners::watch(llvm::MCStreamer &streamer, const ErrorLog::Site &site,
                        llvm::function_ref<void()> emit) {
  if (!streamer.isObj())
    return emit();
  if (fragments_.empty())
    applyFixup.attach(static_cast<llvm::MCObjectStreamer &>(streamer).getAssembler().getBackend());
  const llvm::MCFragment *first = streamer.getCurrentFragment();
  const std::size_t begin = version::fragmentSize(streamer);
  emit();
  const llvm::MCFragment *last = streamer.getCurrentFragment();
  const std::size_t end = version::fragmentSize(streamer);
  fragments_[first].push_back({begin, last == first ? end : SIZE_MAX, site});
  if (last != first)
    fragments_[last].push_back({0, end, site});
}

#else

// Its applyFixup is not told the fragment.
void FixupOwners::watch(llvm::MCStreamer &, const ErrorLog::Site &,
                        llvm::function_ref<void()> emit) {
  emit();
}

#endif

std::optional<ErrorLog::Site> FixupOwners::ownerOf(const llvm::MCFragment &fragment,
                                                   std::size_t offset) const {
  const auto found = fragments_.find(&fragment);
  if (found == fragments_.end())
    return std::nullopt;
  const auto bytes = std::ranges::upper_bound(found->second, offset, {}, &Bytes::end);
  return bytes != found->second.end() && bytes->begin <= offset ? std::optional(bytes->site)
                                                                : std::nullopt;
}

} // namespace cglens::record
