file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_analysis SOURCES ${sources} USES cglens_replay)
target_precompile_headers(cglens_analysis REUSE_FROM cglens_replay)
