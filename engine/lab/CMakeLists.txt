file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_lab SOURCES ${sources} USES cglens_analysis)
target_precompile_headers(cglens_lab REUSE_FROM cglens_replay)
