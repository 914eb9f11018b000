# Finds the system libraries, or stops with one message that names every missing package.

set(fpssim_missing_packages "")

# Several of the libraries ship no CMake package, or one whose target names differ between
# distributions, so all are found by a header and a library file.
function(fpssim_find name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "HEADER;FOLDER" "LIBRARIES")
  add_library(fpssim::${name} INTERFACE IMPORTED)
  find_path(FPSSIM_${name}_INCLUDE ${arg_HEADER} PATH_SUFFIXES ${arg_FOLDER})
  set(found_paths ${FPSSIM_${name}_INCLUDE})
  target_include_directories(fpssim::${name} INTERFACE ${FPSSIM_${name}_INCLUDE})
  foreach(library IN LISTS arg_LIBRARIES)
    find_library(FPSSIM_${library}_LIBRARY ${library})
    list(APPEND found_paths ${FPSSIM_${library}_LIBRARY})
    target_link_libraries(fpssim::${name} INTERFACE ${FPSSIM_${library}_LIBRARY})
  endforeach()
  if(found_paths MATCHES "-NOTFOUND")
    set(fpssim_missing_packages ${fpssim_missing_packages} ${package} PARENT_SCOPE)
  endif()
endfunction()

function(fpssim_require package debian_package)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    set(fpssim_missing_packages ${fpssim_missing_packages} ${debian_package} PARENT_SCOPE)
  endif()
endfunction()

find_package(Threads REQUIRED)
fpssim_find(eigen libeigen3-dev HEADER Eigen/Core FOLDER eigen3)
fpssim_find(recast librecast-dev HEADER Recast.h FOLDER recastnavigation LIBRARIES Recast Detour)
fpssim_find(ccd libccd-dev HEADER ccd/ccd.h LIBRARIES ccd)
fpssim_find(json nlohmann-json3-dev HEADER nlohmann/json.hpp)
fpssim_find(highway libhwy-dev HEADER hwy/highway.h LIBRARIES hwy)
fpssim_find(xxhash libxxhash-dev HEADER xxhash.h LIBRARIES xxhash)
fpssim_find(zstd libzstd-dev HEADER zstd.h LIBRARIES zstd)
if(FPSSIM_BUILD_TESTS)
  fpssim_require(GTest "libgtest-dev libgmock-dev")
endif()
if(FPSSIM_BUILD_BENCH)
  fpssim_require(benchmark libbenchmark-dev)
endif()

if(fpssim_missing_packages)
  list(JOIN fpssim_missing_packages " " packages)
  message(FATAL_ERROR "fpssim needs libraries that are not installed. On Debian or Ubuntu, run:\n"
                      "  sudo apt-get install ${packages}\n")
endif()
