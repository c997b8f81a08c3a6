# From the probes that LIBRARY defines, writes into FOLDER:
#   wrap.flags   a --wrap flag for each
#   exports.map  a version script that hides the probed functions from plugins
#   probes.c     a library that gives their names to the probes
execute_process(COMMAND "${NM}" --defined-only --format=just-symbols "${LIBRARY}"
  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n__wrap_[A-Za-z0-9_]+" probes "${symbols}")
list(TRANSFORM probes REPLACE "\n__wrap_" "")

foreach(name IN LISTS probes)
  string(APPEND flags "--wrap=${name}\n")
  string(APPEND hidden "  ${name};\n")
  string(APPEND source "void __wrap_${name}(void);\n"
    "static void (*find${name}(void))(void) { return __wrap_${name}; }\n"
    "void ${name}(void) __attribute__((ifunc(\"find${name}\")));\n")
endforeach()
file(CONFIGURE OUTPUT "${FOLDER}/wrap.flags" CONTENT "${flags}")
file(CONFIGURE OUTPUT "${FOLDER}/exports.map" CONTENT "{ local:\n${hidden}};\n")
file(CONFIGURE OUTPUT "${FOLDER}/probes.c" CONTENT "${source}")
