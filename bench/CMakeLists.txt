find_package(benchmark REQUIRED)

add_executable(fpssim_bench main.cpp level.cpp options.cpp own_walker.cpp rays.cpp scores.cpp
                            ticks.cpp timing.cpp walks.cpp)
fpssim_configure_target(fpssim_bench)
target_include_directories(fpssim_bench PRIVATE ../tests/cpp)
target_link_libraries(fpssim_bench PRIVATE fpssim_host benchmark::benchmark)

# What bench/batches.py compares Python's loop with.
add_library(batch_loop MODULE batch_loop.cpp)
fpssim_configure_target(batch_loop)
target_include_directories(batch_loop PRIVATE ../tests/cpp)
target_link_libraries(batch_loop PRIVATE fpssim::fpssim_static)

add_executable(rollback_cost rollback_cost.cpp)
fpssim_configure_target(rollback_cost)
target_include_directories(rollback_cost PRIVATE ../tests/cpp)
target_link_libraries(rollback_cost PRIVATE fpssim::fpssim_static)

# The peers are optional: without one, its rows show fpssim's figure alone.
find_library(FPSSIM_EMBREE_LIBRARY NAMES embree4 embree3)
find_path(FPSSIM_EMBREE_INCLUDE NAMES embree4/rtcore.h embree3/rtcore.h)
if(FPSSIM_EMBREE_LIBRARY AND FPSSIM_EMBREE_INCLUDE)
  target_sources(fpssim_bench PRIVATE embree_caster.cpp)
  target_compile_definitions(fpssim_bench PRIVATE FPSSIM_HAS_EMBREE)
  target_include_directories(fpssim_bench SYSTEM PRIVATE ${FPSSIM_EMBREE_INCLUDE})
  target_link_libraries(fpssim_bench PRIVATE ${FPSSIM_EMBREE_LIBRARY})
endif()

find_package(Bullet QUIET)
if(BULLET_FOUND)
  target_sources(fpssim_bench PRIVATE bullet_walker.cpp)
  target_compile_definitions(fpssim_bench PRIVATE FPSSIM_HAS_BULLET)
  target_include_directories(fpssim_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(fpssim_bench PRIVATE ${BULLET_LIBRARIES})
endif()
