file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# A target's probes need LLVM, and are built as part of the recorder.
set(probes "/probes/[^/]*$")
list(FILTER sources EXCLUDE REGEX "${probes}")
cglens_layer(cglens_targets SOURCES ${sources} USES cglens_analysis EXCEPT "${probes}")
target_precompile_headers(cglens_targets REUSE_FROM cglens_replay)
