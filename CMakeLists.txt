cmake_minimum_required(VERSION 3.25)

file(STRINGS libfpssim/include/fpssim/fpssim.h version_line REGEX "define FPS_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(fpssim VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "Headless, deterministic first-person-shooter simulation")

option(FPSSIM_BUILD_TESTS "Build the GoogleTest suite and the examples" OFF)
option(FPSSIM_BUILD_BENCH "Build the benchmarks" OFF)
option(FPSSIM_BUILD_PYTHON "Build the Python extension" OFF)
option(FPSSIM_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/dependencies.cmake)
include(cmake/compiler_flags.cmake)

add_subdirectory(libfpssim)
if(FPSSIM_BUILD_PYTHON)
  add_subdirectory(bindings)
endif()
if(FPSSIM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests/cpp)
  add_subdirectory(examples)
endif()
if(FPSSIM_BUILD_BENCH)
  add_subdirectory(bench)
endif()
