# cglens_layer(TARGET SOURCES file... [USES layer...] [ALSO folder...] [EXCEPT pattern])
#
# Makes the current folder a library. The build fails if a file in it includes a header of a
# layer that USES does not lead to. ALSO names folders elsewhere that belong to it, and EXCEPT
# the files in its own that do not.
function(cglens_layer target)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "EXCEPT" "SOURCES;USES;ALSO")
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REPLACE "${PROJECT_SOURCE_DIR}/" "" elsewhere "${layer_ALSO}")
  set(allowed "${folder}" ${elsewhere})
  foreach(used IN LISTS layer_USES)
    get_target_property(reached ${used} CGLENS_FOLDERS)
    list(APPEND allowed ${reached})
  endforeach()
  list(REMOVE_DUPLICATES allowed)

  set(folders "${CMAKE_CURRENT_SOURCE_DIR}" ${layer_ALSO})
  list(TRANSFORM folders APPEND /*.h OUTPUT_VARIABLE headers)
  list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE sources)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${headers} ${sources})
  if(layer_EXCEPT)
    list(FILTER files EXCLUDE REGEX "${layer_EXCEPT}")
  endif()
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${target}.includes")
  set(checker "${PROJECT_SOURCE_DIR}/scripts/cmake/check_includes.cmake")
  add_custom_command(OUTPUT "${stamp}"
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${files}" "-DALLOWED=${allowed}"
      -P "${checker}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS ${files} "${checker}" COMMENT "Checking what ${folder} includes" VERBATIM)

  add_library(${target} STATIC ${layer_SOURCES} "${stamp}")
  set_target_properties(${target} PROPERTIES CGLENS_FOLDERS "${allowed}")
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PUBLIC ${layer_USES})
  cglens_batch(${target})
endfunction()

# cglens_batch(TARGET)
#
# The files of each folder are compiled as one, so that what they share of LLVM, Qt and the standard
# library is instantiated once. No two files of a folder may use one local name.
function(cglens_batch target)
  if(NOT CGLENS_BATCH)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()
