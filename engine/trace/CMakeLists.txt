cglens_layer(cglens_trace
  SOURCES frame.cpp note.cpp reader.cpp short_forms.cpp unknown_name.cpp validate.cpp writer.cpp)
target_link_libraries(cglens_trace PUBLIC fmt::fmt PRIVATE PkgConfig::zstd ZLIB::ZLIB)
target_compile_definitions(cglens_trace PUBLIC MSGPACK_NO_BOOST)
