// Another assembly of the function, against which the Assembly view marks what differs.
#pragma once

#include "engine/analysis/emission/assembly_listing.h"

#include <mutex>

namespace cglens::views {

class RivalAssembly {
public:
  enum class Role : std::uint8_t {
    Former, ///< Of the recording before an edit. What has gone is shown, struck out.
    Left,   ///< It is on show to that side, and both leave gaps to stay level.
    Right
  };

  RivalAssembly(std::shared_ptr<const replay::Timeline> timeline, Role role)
      : timeline_(std::move(timeline)), role_(role) {}
  /// The function is read when it is first asked for.
  RivalAssembly(std::shared_ptr<const trace::Reader> former, std::string function)
      : trace_(std::move(former)), function_(std::move(function)) {}

  Role role() const { return role_; }
  /// Null if it has no such function, or that has no assembly. Any thread may ask.
  const analysis::AssemblyListing *listing() const;

private:
  std::shared_ptr<const trace::Reader> trace_;
  std::string function_;
  mutable std::once_flag read_;
  mutable std::shared_ptr<const replay::Timeline> timeline_;
  Role role_ = Role::Former;
};

} // namespace cglens::views
