add_executable(cglens-layout layout_main.cpp)
target_link_libraries(cglens-layout PRIVATE cglens_graphviz)

add_executable(cglens-import import_main.cpp)
target_link_libraries(cglens-import PRIVATE cglens_logs)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/([a-z]+_)?main\\.cpp$")
add_library(cglens_app STATIC ${sources})
cglens_batch(cglens_app)
set_target_properties(cglens_app PROPERTIES AUTOMOC ON)
target_link_libraries(cglens_app PUBLIC cglens_views cglens_targets cglens_logs)
target_compile_definitions(cglens_app PRIVATE CGLENS_VERSION="${PROJECT_VERSION}"
  CGLENS_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_precompile_headers(cglens_app PRIVATE ../views/precompiled.h)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS "${resources}/*")
list(FILTER embedded EXCLUDE REGEX "/resources/(plugin|desktop)/")
qt_add_resources(cglens_app embedded PREFIX / BASE "${resources}" FILES ${embedded})
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
qt_add_resources(cglens_app manual PREFIX /manual BASE "${PROJECT_SOURCE_DIR}"
  FILES "${PROJECT_SOURCE_DIR}/README.md" ${pages})

add_executable(cglens main.cpp)
target_link_libraries(cglens PRIVATE cglens_app)
add_dependencies(cglens cglens-layout cglens-import)
if(NOT CGLENS_VIEWER)
  add_dependencies(cglens cglens-record)
endif()
