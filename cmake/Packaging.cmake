# What `cmake --install` lays down, and the Debian package that CPack makes of it.

include(GNUInstallDirs)

# The programs' manuals take their options from --help, so the two cannot disagree.
set(manuals ${PROJECT_SOURCE_DIR}/docs/man/qstone.1)
foreach(program queenstone pbrain-queenstone)
  set(template ${PROJECT_SOURCE_DIR}/docs/man/${program}.1.in)
  set(manual ${PROJECT_BINARY_DIR}/man/${program}.1)
  add_custom_command(
    OUTPUT ${manual}
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DTEMPLATE=${template}
            -DOUTPUT=${manual} -P ${CMAKE_CURRENT_LIST_DIR}/Manual.cmake
    DEPENDS ${program} ${template} ${CMAKE_CURRENT_LIST_DIR}/Manual.cmake
    VERBATIM)
  list(APPEND manuals ${manual})
endforeach()
add_custom_target(manuals ALL DEPENDS ${manuals})

install(TARGETS queenstone pbrain-queenstone)
install(FILES ${manuals} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/queenstone)
install(FILES README.md DESTINATION ${doc_folder} OPTIONAL)
install(DIRECTORY docs DESTINATION ${doc_folder} PATTERN man EXCLUDE)

# qstone finds its own copy of the library from where it stands, so any prefix will do.
install(PROGRAMS clients/python/qstone DESTINATION bin)
install(DIRECTORY clients/python/src/queenstone DESTINATION share/queenstone/python
        PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME queenstone)
set(CPACK_PACKAGE_CONTACT "The Queenstone project")
set(CPACK_PACKAGE_DESCRIPTION
    "Plays gomoku against its own engine or between people, and counts and solves
N-queens boards. Includes the terminal client and a Gomocup brain.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3 (>= 3.11)")

# Plug-ins are loaded at run time, so no look at the binaries finds them.
file(STRINGS scripts/packages.txt plugins REGEX "^run ")
list(TRANSFORM plugins REPLACE "^run +" "")
list(JOIN plugins ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
