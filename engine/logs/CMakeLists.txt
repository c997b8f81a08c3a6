file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_logs SOURCES ${sources} USES cglens_input cglens_edits)
