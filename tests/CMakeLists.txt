find_package(Catch2 2.13 REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(cglens_test_main OBJECT support/main.cpp)
target_link_libraries(cglens_test_main PRIVATE Catch2::Catch2 cglens_app)
target_compile_definitions(cglens_test_main PUBLIC CGLENS_SOURCE="${PROJECT_SOURCE_DIR}")
target_compile_options(cglens_test_main PRIVATE -O0)

add_library(cglens_fuzz_parsers OBJECT fuzz/parsers.cpp)
add_library(cglens_fuzz_main OBJECT fuzz/main.cpp)
foreach(part cglens_fuzz_parsers cglens_fuzz_main)
  target_link_libraries(${part} PRIVATE cglens_app)
  target_compile_options(${part} PRIVATE -O0)
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
if(CGLENS_SANITIZE)
  set(sources app/random_walk_test.cpp)
endif()
add_executable(cglens-tests ${sources} support/tools.cpp support/window_driver.cpp
  support/foreign_inputs.cpp support/planting.cpp support/browser.cpp)
target_link_libraries(cglens-tests PRIVATE cglens_test_main cglens_fuzz_parsers cglens_app
  cglens_edits Catch2::Catch2 Qt6::Test)
target_compile_definitions(cglens-tests PRIVATE CGLENS_GENERATED="${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(cglens-tests PRIVATE -O0)
cglens_batch(cglens-tests)
target_precompile_headers(cglens-tests PRIVATE ../views/precompiled.h support/window_driver.h
  <QJsonDocument> <QTest> <random>)

if(CGLENS_SANITIZE)
  add_executable(cglens-fuzz)
  target_link_libraries(cglens-fuzz PRIVATE cglens_fuzz_main cglens_fuzz_parsers cglens_app)
  target_link_options(cglens-fuzz PRIVATE -fsanitize=fuzzer)
  return()
endif()

foreach(library stb_image stb_truetype stb_vorbis)
  add_custom_command(OUTPUT ${library}.ll DEPENDS inputs/${library}.c
    COMMAND clang-22 -O2 -g -S -emit-llvm "${CMAKE_CURRENT_SOURCE_DIR}/inputs/${library}.c"
      -o ${library}.ll VERBATIM)
  list(APPEND real_code ${library}.ll)
  foreach(cpu aarch64 riscv64)
    add_custom_command(OUTPUT ${library}-${cpu}.ll DEPENDS inputs/${library}.c
      COMMAND clang-22 --target=${cpu}-linux-gnu -isystem /usr/${cpu}-linux-gnu/include -O2 -g -S
        -emit-llvm "${CMAKE_CURRENT_SOURCE_DIR}/inputs/${library}.c" -o ${library}-${cpu}.ll VERBATIM)
    list(APPEND real_code ${library}-${cpu}.ll)
  endforeach()
endforeach()
add_custom_command(OUTPUT stb_image-cortex-a9.ll DEPENDS inputs/stb_image.c
  COMMAND clang-22 --target=armv7a-linux-gnueabihf -mcpu=cortex-a9 -O2 -S -emit-llvm
    -isystem /usr/arm-linux-gnueabihf/include "${CMAKE_CURRENT_SOURCE_DIR}/inputs/stb_image.c"
    -o stb_image-cortex-a9.ll VERBATIM)
# Debian has no C library for Hexagon, and that of another 32-bit target declares the same.
add_custom_command(OUTPUT stb_image-hexagon.ll DEPENDS inputs/stb_image.c
  COMMAND clang-22 --target=hexagon -O2 -gline-tables-only -S -emit-llvm -D__ARM_PCS_VFP
    -isystem /usr/arm-linux-gnueabihf/include "${CMAKE_CURRENT_SOURCE_DIR}/inputs/stb_image.c"
    -o stb_image-hexagon.ll VERBATIM)
add_custom_target(cglens_real_code DEPENDS ${real_code} stb_image-cortex-a9.ll stb_image-hexagon.ll)
add_dependencies(cglens-tests cglens cglens-record-asserting cglens_real_code split-after-calls)

cglens_llvm_config(llvm_headers --includedir)
file(GLOB plugins CONFIGURE_DEPENDS plugins/*.cpp)
foreach(source IN LISTS plugins)
  cmake_path(GET source STEM plugin)
  add_library(${plugin} MODULE "${source}")
  set_target_properties(${plugin} PROPERTIES PREFIX "")
  target_include_directories(${plugin} SYSTEM PRIVATE "${llvm_headers}")
  target_include_directories(${plugin} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${plugin} PRIVATE -O0)
  add_dependencies(cglens-tests ${plugin})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(cglens-benchmark ${sources})
target_link_libraries(cglens-benchmark PRIVATE cglens_app)
target_compile_definitions(cglens-benchmark PRIVATE CGLENS_SOURCE="${PROJECT_SOURCE_DIR}"
  CGLENS_GENERATED="${CMAKE_CURRENT_BINARY_DIR}")
target_precompile_headers(cglens-benchmark PRIVATE ../views/precompiled.h)
cglens_batch(cglens-benchmark)
add_dependencies(cglens-benchmark cglens cglens_real_code)

add_executable(cglens-sweep sweep/main.cpp)
target_link_libraries(cglens-sweep PRIVATE cglens_app)
target_compile_options(cglens-sweep PRIVATE -O0)
add_dependencies(cglens-sweep cglens)
add_dependencies(cglens-tests cglens-sweep)

include(Catch)
catch_discover_tests(cglens-tests PROPERTIES TIMEOUT 600)
