cglens_layer(cglens_layout SOURCES geometry.cpp USES cglens_trace)

# Apart, so that only the helper process loads Graphviz.
add_library(cglens_graphviz STATIC graphviz.cpp)
target_link_libraries(cglens_graphviz PUBLIC cglens_layout PRIVATE PkgConfig::graphviz)
