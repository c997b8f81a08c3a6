file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_record SOURCES ${sources} USES cglens_trace)

cglens_llvm_config(include_folder --includedir)
cglens_llvm_config(libraries --link-static --libfiles all-targets codegen globalisel selectiondag
  asmprinter mirparser irreader mcparser scalaropts vectorize)
separate_arguments(libraries UNIX_COMMAND "${libraries}")
target_include_directories(cglens_record SYSTEM PRIVATE "${include_folder}")
target_link_libraries(cglens_record PRIVATE ${libraries} PkgConfig::zstd ZLIB::ZLIB)
# LLVM and the shadows both allocate in small pieces, a tenth of the time under malloc.
find_library(CGLENS_MIMALLOC mimalloc REQUIRED)
target_link_libraries(cglens_record INTERFACE "${CGLENS_MIMALLOC}")
target_compile_definitions(cglens_record PRIVATE CGLENS_CLANG="clang-22")
# Probes read state that LLVM keeps private.
target_compile_options(cglens_record PRIVATE -fno-access-control)
target_precompile_headers(cglens_record PRIVATE precompiled.h)

set(wrap_flags "${CMAKE_CURRENT_BINARY_DIR}/wrap.flags")
add_custom_command(TARGET cglens_record POST_BUILD
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CGLENS_LLVM_BIN}/llvm-nm" "-DOUTPUT=${wrap_flags}"
    "-DLIBRARY=$<TARGET_FILE:cglens_record>" -P "${PROJECT_SOURCE_DIR}/scripts/cmake/wrap_flags.cmake"
  BYPRODUCTS "${wrap_flags}" VERBATIM)
target_link_options(cglens_record INTERFACE "-Wl,@${wrap_flags}" LINKER:--gc-sections)
