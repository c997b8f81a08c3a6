#include "engine/trace/walk.h"

namespace cglens::trace {

template <class T> std::vector<T> partsOf(const Event &event, unsigned roles) {
  std::vector<T> parts;
  walk<Only<T>::template Type>(event, [&](const T &part, Roles own) {
    if (roles == 0 ? (own & role::Weighed) == 0 : (own & roles) != 0)
      parts.push_back(part);
  });
  return parts;
}

template std::vector<BlockId> partsOf(const Event &, unsigned);
template std::vector<InstructionId> partsOf(const Event &, unsigned);
template std::vector<PhysicalRegister> partsOf(const Event &, unsigned);
template std::vector<VirtualRegister> partsOf(const Event &, unsigned);
template std::vector<Waiting> partsOf(const Event &, unsigned);

} // namespace cglens::trace
