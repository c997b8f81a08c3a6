# Fails if one of FILES includes a project header from outside the ALLOWED folders.
list(JOIN ALLOWED "|" pattern)
foreach(file IN LISTS FILES)
  file(STRINGS "${file}" includes REGEX "^#include \"")
  list(FILTER includes EXCLUDE REGEX "^#include \"(${pattern})/")
  if(includes)
    message(FATAL_ERROR "${file} may use only ${pattern}, but has ${includes}")
  endif()
endforeach()
