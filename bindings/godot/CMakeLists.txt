# The Godot extension, against an installed fpssim. scripts/godot_package runs this.
cmake_minimum_required(VERSION 3.25)
project(fpssim_godot LANGUAGES CXX)

include(../../cmake/compiler_flags.cmake)
find_package(fpssim REQUIRED)
find_path(GDEXTENSION_INCLUDE gdextension_interface.h REQUIRED NO_CMAKE_FIND_ROOT_PATH
          DOC "The folder in which `godot --headless --dump-gdextension-interface` was run")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(fpssim_godot MODULE ${sources})
fpssim_configure_target(fpssim_godot)
set_target_properties(fpssim_godot PROPERTIES PREFIX "" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(fpssim_godot SYSTEM PRIVATE ${GDEXTENSION_INCLUDE})
target_link_libraries(fpssim_godot PRIVATE fpssim::fpssim_static)
# Godot has a Recast and a zstd of its own, which must not stand in for those linked here.
fpssim_export_only(fpssim_godot fpssim_godot_init)

# Where fpssim.gdextension looks for it.
string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} platform)
string(REPLACE amd64 x86_64 platform ${platform})
install(TARGETS fpssim_godot LIBRARY DESTINATION addons/fpssim/bin/${platform})
