file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_record SOURCES ${sources} USES cglens_trace)

cglens_llvm_config(include_folder --includedir)
cglens_llvm_config(libraries --link-static --libfiles all-targets codegen globalisel selectiondag
  asmprinter mirparser irreader mcparser scalaropts vectorize)
separate_arguments(libraries UNIX_COMMAND "${libraries}")
target_include_directories(cglens_record SYSTEM PRIVATE "${include_folder}")
# A plugin may call what the recorder does not.
list(TRANSFORM libraries REPLACE "(.*/libLLVM(Core|Analysis|TransformUtils|CodeGen|MC)\\.a)"
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,\\1>")
target_link_libraries(cglens_record PRIVATE ${libraries} PkgConfig::zstd ZLIB::ZLIB)
# LLVM and the shadows both allocate in small pieces, a tenth of the time under malloc.
find_library(CGLENS_MIMALLOC mimalloc REQUIRED)
target_link_libraries(cglens_record INTERFACE "${CGLENS_MIMALLOC}")
target_compile_definitions(cglens_record PRIVATE CGLENS_CLANG="clang-22")
# Probes read state that LLVM keeps private.
target_compile_options(cglens_record PRIVATE -fno-access-control)
target_precompile_headers(cglens_record PRIVATE precompiled.h)

set(made "${CMAKE_CURRENT_BINARY_DIR}")
add_custom_command(TARGET cglens_record POST_BUILD
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CGLENS_LLVM_BIN}/llvm-nm" "-DFOLDER=${made}"
    "-DLIBRARY=$<TARGET_FILE:cglens_record>" -P "${PROJECT_SOURCE_DIR}/scripts/cmake/wrap_flags.cmake"
  BYPRODUCTS "${made}/wrap.flags" "${made}/exports.map" "${made}/probes.c" VERBATIM)
target_link_options(cglens_record INTERFACE "-Wl,@${made}/wrap.flags" LINKER:--gc-sections
  LINKER:--export-dynamic "LINKER:--version-script=${made}/exports.map")

# See driver/plugins.h.
cglens_llvm_config(version --version)
string(REGEX MATCH "^[0-9]+\\.[0-9]+" version "${version}")
file(CONFIGURE OUTPUT "${made}/probes.map" CONTENT "LLVM_${version} { global: *; };\n")
add_library(cglens-record-probes MODULE "${made}/probes.c")
set_target_properties(cglens-record-probes PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_options(cglens-record-probes PRIVATE -w)
target_link_options(cglens-record-probes PRIVATE "LINKER:-soname,libLLVM.so.${version}"
  "LINKER:--version-script=${made}/probes.map")
