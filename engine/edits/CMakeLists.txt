file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_edits SOURCES ${sources} USES cglens_trace)
