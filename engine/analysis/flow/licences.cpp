#include "engine/analysis/flow/licences.h"

namespace cglens::analysis::flow {

bool isAllocator(const trace::PassInfo &pass) {
  return pass.name == "greedy" || pass.name == "regallocbasic" || pass.name == "regallocfast" ||
         pass.name == "regallocpbqp";
}

Licence licenceOf(const trace::PassInfo &pass, std::span<const std::string> preserving) {
  static const std::set<std::string_view> Rearranging{
      // Leaving SSA form, and allocation.
      "detect-dead-lanes", "init-undef", "processimpdefs", "livevars", "liveintervals",
      "phi-node-elimination", "twoaddressinstruction", "register-coalescer",
      "rename-independent-subregs", "virtregrewriter", "stack-slot-coloring",
      // Scheduling, and other motion.
      "machine-scheduler", "postmisched", "post-RA-sched", "machine-sink", "postra-machine-sink",
      "early-machinelicm", "machinelicm", "shrink-wrap",
      // Removing what is not needed.
      "machine-cp", "machine-cse", "machine-latecleanup", "dead-mi-elimination", "opt-phis",
      "unreachable-mbb-elimination",
      // Layout.
      "early-tailduplication", "tailduplication", "branch-folder", "block-placement",
      // Debug values.
      "livedebugvars", "livedebugvalues", "removeredundantdebugvalues"};
  if (isAllocator(pass) || Rearranging.contains(pass.name))
    return Licence::Rearranges;
  return std::ranges::any_of(preserving,
                             [&](const std::string &name) {
                               return name == pass.name ||
                                      name == pass.name + "," + std::to_string(pass.instance);
                             })
             ? Licence::Nothing
             : Licence::Any;
}

} // namespace cglens::analysis::flow
