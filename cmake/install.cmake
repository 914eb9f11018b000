# The header, both libraries, a CMake package and a pkg-config file. The prefix may be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/fpssim)
install(TARGETS fpssim fpssim_static EXPORT fpssim INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
if(carried_archives)
  install(FILES ${carried_archives} DESTINATION ${CMAKE_INSTALL_LIBDIR}/fpssim)
  install(DIRECTORY ${FPSSIM_DEPENDENCIES}/licenses TYPE DOC)
endif()
if(WIN32)
  # From this, any toolchain makes an import library of its own kind.
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/fpssim.def TYPE LIB)
endif()
install(EXPORT fpssim NAMESPACE fpssim:: FILE fpssimTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(fpssimConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/fpssimConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/fpssimConfigVersion.cmake DESTINATION ${package_folder})

list(TRANSFORM cxx_runtime PREPEND -l OUTPUT_VARIABLE runtime_flags)
set(library_files ${fpssim_library_files})
if(carried_archives)
  string(REPLACE ${FPSSIM_DEPENDENCIES}/lib "\${libdir}/fpssim" library_files "${library_files}")
endif()
string(JOIN " " private_libraries ${library_files} ${runtime_flags} -pthread)
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/fpssim.pc.in fpssim.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/fpssim.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
