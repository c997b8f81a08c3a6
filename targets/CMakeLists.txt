file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_targets SOURCES ${sources} USES cglens_analysis)
