file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_targets SOURCES ${sources} USES cglens_analysis)
target_precompile_headers(cglens_targets REUSE_FROM cglens_replay)
