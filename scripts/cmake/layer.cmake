# cglens_layer(TARGET SOURCES file... [USES layer...])
#
# Makes the current folder a library. The build fails if a file in it includes a header of a
# layer that USES does not lead to.
function(cglens_layer target)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES")
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  set(allowed "${folder}")
  foreach(used IN LISTS layer_USES)
    get_target_property(reached ${used} CGLENS_FOLDERS)
    list(APPEND allowed ${reached})
  endforeach()
  list(REMOVE_DUPLICATES allowed)

  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.h *.cpp)
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${target}.includes")
  set(checker "${PROJECT_SOURCE_DIR}/scripts/cmake/check_includes.cmake")
  add_custom_command(OUTPUT "${stamp}"
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}" "-DALLOWED=${allowed}"
      -P "${checker}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS ${files} "${checker}" COMMENT "Checking what ${folder} includes" VERBATIM)

  add_library(${target} STATIC ${layer_SOURCES} "${stamp}")
  set_target_properties(${target} PROPERTIES CGLENS_FOLDERS "${allowed}")
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PUBLIC ${layer_USES})
endfunction()
