file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_lab SOURCES ${sources} USES cglens_replay)
