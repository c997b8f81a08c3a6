file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cglens_layer(cglens_trace SOURCES ${sources})
target_link_libraries(cglens_trace PUBLIC fmt::fmt PRIVATE PkgConfig::zstd ZLIB::ZLIB)
target_compile_definitions(cglens_trace PUBLIC MSGPACK_NO_BOOST)
