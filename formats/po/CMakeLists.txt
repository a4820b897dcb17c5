find_library(GETTEXTPO gettextpo REQUIRED)
sandtable_library(formats_po PUBLIC formats_base PRIVATE ${GETTEXTPO})
