# Finds the LLVM that the recorder links, and its linker.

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
