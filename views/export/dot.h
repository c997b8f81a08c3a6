// A graph as Graphviz source, for people to restyle or lay out in their own way.
#pragma once

#include "views/export/snapshot.h"

namespace cglens::views {

QByteArray dotOf(const Graph &graph, const Snapshot &snapshot);

} // namespace cglens::views
