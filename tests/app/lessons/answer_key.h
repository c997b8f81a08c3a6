// A right and a wrong click for each question of the built-in lessons, worked out from their C and
// from clang's output.
#pragma once

#include <QStringList>

#include <map>
#include <vector>

namespace cglens::test {

struct KeyedQuestion {
  QString right;
  QString wrong;
  QString reason; ///< Some words of why the wrong one is wrong.
};

/// By the lesson's number.
inline const std::vector<KeyedQuestion> &keyOfLesson(const QString &path) {
  static const std::map<int, std::vector<KeyedQuestion>> Keys{
      {1, {{"t7", "t8", "the product"}, {"t9", "t5", "a user's turn comes first"}}},
      {2,
       {{"t7 -> t10", "t4 -> t12", "says nothing about the store"},
        {"t12", "t18", "after the call"},
        {"SU(2)", "SU(5)", "is not ready"}}},
      {3, {{"SU(2)", "SU(0)", "1 + 1 cycles"}, {"SU(3)", "SU(1)", "starts a longer path"}}},
      {4, {{"SU(2)", "SU(1)", "after both"}, {"SU(5)", "SU(2)", "just the same"}}},
      {5,
       {{"bb.0:SELECT_CC_Int_ICC", "bb.0:BCOND", "a real branch"},
        {"bb.0", "bb.3", "nothing in it"}}},
      {6,
       {{"bb.0:COPY#3", "bb.1:COPY#3", "after the call"},
        {"bb.0 -> bb.2", "bb.1 -> bb.2", "the only edge out of bb.1"}}},
      {7, {{"%0", "%5", "loads on every turn"}, {"%0", "%11", "a lighter range"}}},
      {8, {{"variable loaded", "variable factor", "an argument"}}},
      {9, {{"t8", "t11", "12 bytes"}, {"t15", "t14", "starts lower"}}},
      {10, {{"%1", "%2", "have no edge"}, {"%1", "%0", "a lighter range"}}},
      {11, {{"%0", "%3", "only after the call"}, {"bb.0:LW#2", "bb.0:LW", "cells[0]"}}},
      {12,
       {{"SU(2) -> SU(3)", "SU(3) -> SU(4)", "latency is 0"},
        {"bb.4 -> bb.8", "bb.5 -> bb.7", "two loads"}}}};
  return Keys.at(path.section('/', -1).section('-', 0, 0).toInt());
}

} // namespace cglens::test
