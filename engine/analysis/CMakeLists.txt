file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_analysis SOURCES ${sources} USES cglens_replay)
