add_executable(minimal minimal.c)
fpssim_configure_target(minimal)
target_link_libraries(minimal PRIVATE fpssim::fpssim)
