add_executable(cglens-layout layout_main.cpp)
target_link_libraries(cglens-layout PRIVATE cglens_graphviz)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp */*.h)
add_library(cglens_app STATIC ${sources})
set_target_properties(cglens_app PROPERTIES AUTOMOC ON)
target_link_libraries(cglens_app PUBLIC cglens_views cglens_targets)
target_compile_definitions(cglens_app PRIVATE CGLENS_VERSION="${PROJECT_VERSION}")
target_precompile_headers(cglens_app PRIVATE ../views/precompiled.h)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS "${resources}/*")
list(FILTER embedded EXCLUDE REGEX "/resources/plugin/")
qt_add_resources(cglens_app embedded PREFIX / BASE "${resources}" FILES ${embedded})

add_executable(cglens main.cpp)
target_link_libraries(cglens PRIVATE cglens_app)
add_dependencies(cglens cglens-record cglens-layout)
