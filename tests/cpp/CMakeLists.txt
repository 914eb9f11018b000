find_package(GTest REQUIRED)
include(GoogleTest)

# One program for each part of the library.
foreach(folder IN ITEMS runtime compiler host)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  fpssim_drop_other_systems(sources)
  add_executable(test_${folder} ${sources})
  fpssim_configure_target(test_${folder})
  # Optimising test bodies costs more build time than it saves in running them.
  target_compile_options(test_${folder} PRIVATE -O1)
  target_include_directories(test_${folder} PRIVATE .)
  target_compile_definitions(test_${folder} PRIVATE FPSSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_${folder} PRIVATE fpssim_host GTest::gmock GTest::gtest_main)
  gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST)
endforeach()
set(pipes support/broken_pipe_posix.cpp support/broken_pipe_win32.cpp)
fpssim_drop_other_systems(pipes)
target_sources(test_host PRIVATE ${pipes})

# The controller's property test: briefly in test_runtime, and at length through scripts/stress.
set(stress runtime/motion/stress)
add_library(stress_objects OBJECT ${stress}/judge.cpp ${stress}/levels.cpp ${stress}/stress.cpp
                                  ${stress}/terrain.cpp)
fpssim_configure_target(stress_objects)
target_include_directories(stress_objects PUBLIC .)
target_link_libraries(stress_objects PUBLIC fpssim_host)
target_link_libraries(test_runtime PRIVATE stress_objects)
add_executable(stress ${stress}/main.cpp)
fpssim_configure_target(stress)
target_link_libraries(stress PRIVATE stress_objects fpssim_host)

# That this links shows that the runtime needs nothing above it. tests/python/test_layout.py reads
# what it does need.
add_library(runtime_alone MODULE $<TARGET_OBJECTS:fpssim_runtime>)
set_target_properties(runtime_alone PROPERTIES PREFIX "" LINKER_LANGUAGE CXX)
target_link_libraries(runtime_alone PRIVATE fpssim::detour fpssim::ccd fpssim::highway)
target_link_options(runtime_alone PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--no-undefined>)
