# Warnings, the linker and the compiler cache, for every target.

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
  $<$<BOOL:${CGLENS_WERROR}>:-Werror>)

add_compile_options(-fno-omit-frame-pointer) # So that any build can be profiled.

if(NOT CGLENS_VIEWER)
  include("${CMAKE_CURRENT_LIST_DIR}/llvm.cmake")
endif()

if(CGLENS_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O0 -gline-tables-only -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined -fuse-ld=lld)
endif()

find_program(CGLENS_CCACHE ccache)
if(CGLENS_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
    "CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime"
    "${CGLENS_CCACHE}")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:SHELL:-Xclang -fno-pch-timestamp>")
endif()
