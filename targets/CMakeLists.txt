cglens_layer(cglens_targets SOURCES target.cpp USES cglens_analysis)
