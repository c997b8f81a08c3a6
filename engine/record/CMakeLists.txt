set(CGLENS_TARGETS "" CACHE STRING "The targets to link, such as X86;RISCV. Empty for all of LLVM's")

cglens_llvm_config(version --version)
string(REGEX MATCH "^([0-9]+)\\.[0-9]+" version "${version}")
set(major "${CMAKE_MATCH_1}")
if(major LESS 19)
  message(FATAL_ERROR "The recorder needs LLVM 19 or later, and this is LLVM ${version}. "
    "cglens opens a log of -print-after-all from any version")
endif()
if(CGLENS_LLVM AND EXISTS "${CGLENS_LLVM_BIN}/clang")
  set(clang "${CGLENS_LLVM_BIN}/clang")
else()
  set(clang "clang-${major}")
endif()
cglens_llvm_config(has_assertions --assertion-mode)
cglens_llvm_config(library_folder --libdir)
cglens_llvm_config(targets --targets-built)
separate_arguments(targets)
if(CGLENS_TARGETS)
  set(targets ${CGLENS_TARGETS})
endif()
string(TOLOWER "${targets}" components)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(TRANSFORM components REPLACE ".+" "${PROJECT_SOURCE_DIR}/targets/\\0/probes"
  OUTPUT_VARIABLE target_folders)
list(TRANSFORM target_folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB target_probes CONFIGURE_DEPENDS ${patterns})

# A build tree has two folders of LLVM's headers, and two of clang's.
cglens_llvm_config(flags --cppflags)
string(REGEX MATCHALL "-I[^ ]+" include_folders "${flags}")
list(TRANSFORM include_folders REPLACE "^-I" "")
string(REGEX MATCHALL "-D(EXPERIMENTAL|_GLIBCXX)[^ ]+" layout_flags "${flags}")
foreach(folder IN LISTS include_folders)
  foreach(beside ../../clang/include ../tools/clang/include)
    if(EXISTS "${folder}/${beside}/clang")
      list(APPEND include_folders "${folder}/${beside}")
    endif()
  endforeach()
endforeach()

list(APPEND components codegen globalisel selectiondag asmprinter mirparser irreader mcparser
  scalaropts vectorize)
if(EXISTS "${library_folder}/libclangCodeGen.a")
  list(FILTER sources EXCLUDE REGEX "/clang/absent/")
  # The linker takes from these only what the back-end entry and the option table need.
  file(GLOB clang_libraries "${library_folder}/libclang[A-Z]*.a")
  list(FILTER clang_libraries EXCLUDE REGEX "libclang(Tidy|Daemon|Static)")
  list(TRANSFORM clang_libraries REPLACE ".*/" "" OUTPUT_VARIABLE unexported)
  list(TRANSFORM unexported PREPEND "LINKER:--exclude-libs=")
  cglens_llvm_config(known --components)
  string(REGEX MATCHALL "frontend[a-z]+|plugins|windowsdriver|hipstdpar" wanted "${known}")
  list(APPEND components passes lto option coverage textapi ${wanted})
elseif(NOT CGLENS_LLVM)
  message(FATAL_ERROR "Clang's libraries are not in ${library_folder}; see scripts/packages.txt")
else()
  message(STATUS "This LLVM has no clang libraries, so its recorder takes only IR and MIR")
  list(FILTER sources EXCLUDE REGEX "/clang/(arguments|back_end|clang_flags|front_end|project)\\.")
endif()
# Asked for by name, llvm-config would insist on the extensions, which are not linked.
execute_process(COMMAND "${CGLENS_LLVM_CONFIG}" --link-static --libnames ${components}
  OUTPUT_VARIABLE libraries ERROR_VARIABLE lacking OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT libraries)
  message(FATAL_ERROR "The recorder needs LLVM's static libraries.\n${lacking}")
endif()
separate_arguments(libraries UNIX_COMMAND "${libraries}")
list(FILTER libraries EXCLUDE REGEX "Polly")

set(initialiser "")
foreach(target IN LISTS targets)
  foreach(part TargetInfo Target TargetMC AsmPrinter AsmParser)
    if(NOT part STREQUAL AsmParser OR "libLLVM${target}AsmParser.a" IN_LIST libraries)
      string(APPEND initialiser "  void LLVMInitialize${target}${part}(void);\n"
        "  LLVMInitialize${target}${part}();\n")
    endif()
  endforeach()
endforeach()
set(target_list "${CMAKE_CURRENT_BINARY_DIR}/targets.c")
file(CONFIGURE OUTPUT "${target_list}" CONTENT "void cglensInitializeTargets(void) {\n${initialiser}}\n")

list(TRANSFORM libraries PREPEND "${library_folder}/")
# A plugin may call what the recorder does not.
list(TRANSFORM libraries REPLACE "(.*/libLLVM(Core|Analysis|TransformUtils|CodeGen|MC)\\.a)"
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,\\1>")
# LLVM and the shadows both allocate in small pieces, a tenth of the time under malloc.
find_library(CGLENS_MIMALLOC mimalloc REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

# Makes the program PROGRAM, from a LIBRARY that is compiled with the options that follow.
function(cglens_recorder program library)
  cglens_layer(${library} SOURCES ${sources} ${target_probes} "${target_list}"
    USES cglens_input cglens_edits ALSO ${target_folders})
  target_include_directories(${library} SYSTEM PRIVATE ${include_folders})
  target_link_libraries(${library} PRIVATE ${clang_libraries} ${libraries} PkgConfig::zstd
    PkgConfig::seccomp ZLIB::ZLIB INTERFACE "${CGLENS_MIMALLOC}")
  target_compile_definitions(${library} PRIVATE CGLENS_CLANG="${clang}")
  # Probes read state that LLVM keeps private. Without RTTI they suit an LLVM with or without it.
  target_compile_options(${library} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-fno-access-control;-fno-plt;-fno-rtti;${layout_flags};${ARGN}>")
  target_precompile_headers(${library} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${CMAKE_CURRENT_SOURCE_DIR}/precompiled.h>")

  set(made "${CMAKE_CURRENT_BINARY_DIR}/${program}")
  add_custom_command(TARGET ${library} POST_BUILD
    COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DFOLDER=${made}"
      "-DLIBRARY=$<TARGET_FILE:${library}>" -P "${PROJECT_SOURCE_DIR}/scripts/cmake/wrap_flags.cmake"
    BYPRODUCTS "${made}/wrap.flags" "${made}/exports.map" "${made}/probes.c" VERBATIM)
  add_executable(${program} "${PROJECT_SOURCE_DIR}/app/recorder_main.cpp")
  # Nothing calls a check, or a target's hook: each enters itself in a list.
  target_link_libraries(${program} PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${library}>")
  target_link_options(${program} PRIVATE "-Wl,@${made}/wrap.flags" LINKER:--gc-sections ${unexported}
    LINKER:--export-dynamic LINKER:--undefined-version "LINKER:--version-script=${made}/exports.map")

  # See driver/plugins.h.
  file(CONFIGURE OUTPUT "${made}/probes.map" CONTENT "LLVM_${version} { global: *; };\n")
  add_library(${program}-probes MODULE "${made}/probes.c")
  set_target_properties(${program}-probes PROPERTIES PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  target_compile_options(${program}-probes PRIVATE -w)
  target_link_options(${program}-probes PRIVATE "LINKER:-soname,libLLVM.so.${version}"
    "LINKER:--version-script=${made}/probes.map")
  add_dependencies(${program} ${program}-probes)
endfunction()

# With assertions, some of LLVM's classes have more members.
cglens_recorder(cglens-record cglens_record $<$<BOOL:${has_assertions}>:-UNDEBUG>)
if(CGLENS_TESTS)
  # No package has an LLVM with assertions, but those in its headers can be turned on. That would
  # add a member to ScheduleDAG which LLVM's own objects lack, so it is made a function instead.
  cglens_recorder(cglens-record-asserting cglens_record_asserting -UNDEBUG -O0
    "-DStressSched=stressSched()")
  # It has the same sources, which clang-tidy need not read twice.
  set_target_properties(cglens-record-asserting cglens_record_asserting PROPERTIES
    EXPORT_COMPILE_COMMANDS OFF)
endif()
