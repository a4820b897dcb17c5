find_library(CSV_LIBRARY csv REQUIRED)
sandtable_library(formats_csv PUBLIC formats_base PRIVATE formats_records ${CSV_LIBRARY})
