find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
# The pybind11 of the chosen Python, where there is one: distributions still ship version 2.
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
                OUTPUT_VARIABLE pybind11_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(pybind11 3 CONFIG REQUIRED HINTS ${pybind11_folder})

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
pybind11_add_module(fpssim_python MODULE NO_EXTRAS ${sources})
fpssim_configure_target(fpssim_python)
include(reflection.cmake)
fpssim_write_reflection(fpssim_python)
set_target_properties(fpssim_python PROPERTIES OUTPUT_NAME _core
                      UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# Nearly all of it is pybind11's glue, which takes long to optimise and gains little.
target_compile_options(fpssim_python PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(fpssim_python PRIVATE fpssim::fpssim_static)
# Not even the fps_ functions are exported, so a host's own copy of the library cannot replace them.
fpssim_export_only(fpssim_python PyInit__core)

install(TARGETS fpssim_python LIBRARY DESTINATION fpssim COMPONENT python EXCLUDE_FROM_ALL)
# For `fpssim selftest`.
install(FILES ../tests/corpus/golden/workshop.fpsr ../tests/corpus/golden/parkour.fpsr
              ../tests/corpus/golden/obstacle_course.fpsr
        DESTINATION fpssim/reference COMPONENT python EXCLUDE_FROM_ALL)
