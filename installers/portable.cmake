# CPack runs this on the tree that it is about to pack. Only the archive carries its libraries.
if(CPACK_GENERATOR STREQUAL TGZ)
  file(GLOB programs ${CPACK_TEMPORARY_DIRECTORY}/bin/*)
  execute_process(COMMAND ${CPACK_SANDTABLE_BUNDLE} ${CPACK_TEMPORARY_DIRECTORY} ${programs}
    COMMAND_ERROR_IS_FATAL ANY)
endif()
