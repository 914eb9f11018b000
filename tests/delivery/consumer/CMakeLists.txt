# A host's project, which either finds an installed fpssim or has its sources.
cmake_minimum_required(VERSION 3.25)
project(consumer C)
set(CMAKE_C_STANDARD 99)

if(SOURCES)
  add_subdirectory(${SOURCES} fpssim EXCLUDE_FROM_ALL)
else()
  find_package(fpssim 0.1 REQUIRED)
endif()

# Still a project in C alone, when these are linked.
add_executable(shared ${EXAMPLES}/minimal.c)
target_link_libraries(shared PRIVATE fpssim::fpssim)
add_executable(static ${EXAMPLES}/minimal.c)
target_link_libraries(static PRIVATE fpssim::fpssim_static)

if(WITH_CXX)
  enable_language(CXX)
  add_executable(host host.cpp)
  target_link_libraries(host PRIVATE fpssim::fpssim)
endif()
