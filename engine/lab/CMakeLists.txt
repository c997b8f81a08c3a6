file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_lab SOURCES ${sources} USES cglens_replay)
target_precompile_headers(cglens_lab REUSE_FROM cglens_replay)
