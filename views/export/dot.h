// A graph as Graphviz source, for people to restyle or lay out in their own way.
#pragma once

#include "views/export/snapshot.h"

namespace cglens::views {

/// Throws ExportError unless its pictures are graphs.
QByteArray dotOf(const Snapshot &snapshot);

} // namespace cglens::views
