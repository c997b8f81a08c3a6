// The shapes by which a circle of rewrites is known.
#pragma once

#include "engine/edits/circle_watch.h"

namespace llvm {
class Function;
class MachineFunction;
class SelectionDAG;
} // namespace llvm

namespace cglens::record {

edits::CircleWatch::Shape shapeOf(const llvm::Function &function);
edits::CircleWatch::Shape shapeOf(const llvm::MachineFunction &function);
edits::CircleWatch::Shape shapeOf(const llvm::SelectionDAG &dag);

} // namespace cglens::record
