sandtable_library(project_terrain PUBLIC sim)
