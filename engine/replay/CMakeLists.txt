file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_replay SOURCES ${sources} USES cglens_trace)
target_precompile_headers(cglens_replay PRIVATE precompiled.h)
