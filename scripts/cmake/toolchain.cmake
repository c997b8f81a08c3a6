# Warnings, the linker and the compiler cache, for every target.

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
  $<$<BOOL:${CGLENS_WERROR}>:-Werror>)

if(CGLENS_LLVM)
  set(CGLENS_LLVM_CONFIG "${CGLENS_LLVM}/bin/llvm-config")
else()
  find_program(CGLENS_LLVM_CONFIG NAMES llvm-config-22 REQUIRED)
endif()
function(cglens_llvm_config variable)
  execute_process(COMMAND "${CGLENS_LLVM_CONFIG}" ${ARGN} OUTPUT_VARIABLE output
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${output}" PARENT_SCOPE)
endfunction()

# Unlike GNU ld, lld links all of LLVM in seconds.
cglens_llvm_config(CGLENS_LLVM_BIN --bindir)
find_program(CGLENS_LLD NAMES ld.lld-22 ld.lld HINTS "${CGLENS_LLVM_BIN}" REQUIRED)
file(REAL_PATH "${CGLENS_LLD}" linker)
cmake_path(GET linker PARENT_PATH linker_folder)
add_link_options("-B${linker_folder}" -fuse-ld=lld)

find_program(CGLENS_CCACHE ccache)
if(CGLENS_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
    "CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime"
    "${CGLENS_CCACHE}")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:SHELL:-Xclang -fno-pch-timestamp>")
endif()
