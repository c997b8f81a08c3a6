file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_replay SOURCES ${sources} USES cglens_trace)
