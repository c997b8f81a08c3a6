file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_input SOURCES ${sources} USES cglens_trace)
target_link_libraries(cglens_input PUBLIC ZLIB::ZLIB)
