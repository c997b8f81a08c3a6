# Writes to OUTPUT a --wrap flag for each probe that LIBRARY defines.
execute_process(COMMAND "${NM}" --defined-only --format=just-symbols "${LIBRARY}"
  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n__wrap_[A-Za-z0-9_]+" probes "${symbols}")
list(TRANSFORM probes REPLACE "__wrap_" "--wrap=")
file(WRITE "${OUTPUT}" ${probes})
