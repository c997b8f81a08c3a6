file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# With the probes of each target that this LLVM has.
cglens_llvm_config(built --targets-built)
string(TOLOWER "${built}" built)
separate_arguments(built)
list(TRANSFORM built REPLACE ".+" "${PROJECT_SOURCE_DIR}/targets/\\0/probes")
list(TRANSFORM built APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB target_probes CONFIGURE_DEPENDS ${patterns})
cglens_layer(cglens_record SOURCES ${sources} ${target_probes} USES cglens_input cglens_edits
  ALSO ${built})

cglens_llvm_config(has_rtti --has-rtti)
if(NOT has_rtti)
  message(FATAL_ERROR "The recorder needs an LLVM that was built with LLVM_ENABLE_RTTI=ON")
endif()
cglens_llvm_config(has_assertions --assertion-mode)
if(has_assertions)
  target_compile_options(cglens_record PRIVATE -UNDEBUG) # Some classes have more members then.
endif()
cglens_llvm_config(version --version)
string(REGEX MATCH "^([0-9]+)\\.[0-9]+" version "${version}")
if(CMAKE_MATCH_1 LESS 22 AND NOT CMAKE_MATCH_1 EQUAL 19)
  message(FATAL_ERROR "The recorder builds for LLVM 19 and 22, and this is LLVM ${version}")
endif()
if(CGLENS_LLVM AND EXISTS "${CGLENS_LLVM_BIN}/clang")
  set(clang "${CGLENS_LLVM_BIN}/clang")
else()
  set(clang "clang-${CMAKE_MATCH_1}")
endif()

# A build tree has two folders of headers.
cglens_llvm_config(flags --cppflags)
string(REGEX MATCHALL "-I[^ ]+" include_folder "${flags}")
list(TRANSFORM include_folder REPLACE "^-I" "")
cglens_llvm_config(libraries --link-static --libfiles all-targets codegen globalisel selectiondag
  asmprinter mirparser irreader mcparser scalaropts vectorize)
separate_arguments(libraries UNIX_COMMAND "${libraries}")
target_include_directories(cglens_record SYSTEM PRIVATE ${include_folder})
# A plugin may call what the recorder does not.
list(TRANSFORM libraries REPLACE "(.*/libLLVM(Core|Analysis|TransformUtils|CodeGen|MC)\\.a)"
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,\\1>")
target_link_libraries(cglens_record PRIVATE ${libraries} PkgConfig::zstd ZLIB::ZLIB)
# LLVM and the shadows both allocate in small pieces, a tenth of the time under malloc.
find_library(CGLENS_MIMALLOC mimalloc REQUIRED)
target_link_libraries(cglens_record INTERFACE "${CGLENS_MIMALLOC}")
target_compile_definitions(cglens_record PRIVATE CGLENS_CLANG="${clang}")
# Probes read state that LLVM keeps private.
target_compile_options(cglens_record PRIVATE -fno-access-control -fno-plt)
target_precompile_headers(cglens_record PRIVATE precompiled.h)

set(made "${CMAKE_CURRENT_BINARY_DIR}")
add_custom_command(TARGET cglens_record POST_BUILD
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DFOLDER=${made}"
    "-DLIBRARY=$<TARGET_FILE:cglens_record>" -P "${PROJECT_SOURCE_DIR}/scripts/cmake/wrap_flags.cmake"
  BYPRODUCTS "${made}/wrap.flags" "${made}/exports.map" "${made}/probes.c" VERBATIM)
target_link_options(cglens_record INTERFACE "-Wl,@${made}/wrap.flags" LINKER:--gc-sections
  LINKER:--export-dynamic LINKER:--undefined-version "LINKER:--version-script=${made}/exports.map")

# See driver/plugins.h.
file(CONFIGURE OUTPUT "${made}/probes.map" CONTENT "LLVM_${version} { global: *; };\n")
add_library(cglens-record-probes MODULE "${made}/probes.c")
set_target_properties(cglens-record-probes PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_options(cglens-record-probes PRIVATE -w)
target_link_options(cglens-record-probes PRIVATE "LINKER:-soname,libLLVM.so.${version}"
  "LINKER:--version-script=${made}/probes.map")
