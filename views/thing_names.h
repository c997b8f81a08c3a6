// What a person calls a thing at one step: in a lesson, on the command line, in a list of notes.
//
//   bb.3   bb.3:ADD32rr#2   t7   SU(4)   %5   $eax   variable x   bb.0 -> bb.2
//   variable x from bb.0:DBG_VALUE
#pragma once

#include "engine/replay/cursor.h"
#include "views/thing.h"

namespace cglens::views {

/// All that has a name at the step: variables, units, nodes and code in their order, then the rest.
std::vector<Thing> thingsAt(const replay::Cursor &cursor);

/// Empty if it does not exist at the step.
QString nameOf(const Thing &thing, const replay::Cursor &cursor);
/// Throws replay::BadStep, with the nearest names, if nothing has this one.
Thing findThing(const QString &name, const replay::Cursor &cursor);

} // namespace cglens::views
