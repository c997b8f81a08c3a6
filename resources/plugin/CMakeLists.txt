cglens_llvm_config(llvm_headers --includedir)
add_library(split-after-calls MODULE split_after_calls.cpp)
target_include_directories(split-after-calls SYSTEM PRIVATE "${llvm_headers}")
set_target_properties(split-after-calls PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
