// What a function's stack frame was when it was last read.
#pragma once

#include "engine/record/frame/passings.h"

namespace cglens::record {

class FunctionTables;

class FrameShadow {
public:
  FrameShadow(MachineShadow &code, FunctionTables &tables) : code_(code), tables_(tables) {}

  /// What has changed, as a step holds it.
  std::vector<trace::FrameDelta> read();
  /// Only the objects that are new, which is all that a spill can change.
  std::vector<trace::FrameDelta> readNew();

  /// From here on its objects have offsets.
  void setLaidOut(bool byInput = false) {
    laidOut_ = true;
    byInput_ = byInput;
  }

private:
  trace::FrameObject describe(int number) const;
  trace::FrameFacts describeFacts() const;

  MachineShadow &code_;
  FunctionTables &tables_;
  std::map<int, trace::FrameObject> objects_;
  trace::FrameFacts facts_;
  int end_ = 0;
  bool laidOut_ = false;
  bool byInput_ = false;
};

} // namespace cglens::record
