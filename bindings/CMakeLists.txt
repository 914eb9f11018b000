set(FPSSIM_WINDOWS_PYTHON "" CACHE PATH "To cross-compile: the folder of a Python for Windows")
if(FPSSIM_WINDOWS_PYTHON)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
  set(PYBIND11_NOPYTHON ON)
else()
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
endif()
# The pybind11 of the chosen Python, where there is one: distributions still ship version 2.
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
                OUTPUT_VARIABLE pybind11_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(pybind11 3 CONFIG REQUIRED HINTS ${pybind11_folder} NO_CMAKE_FIND_ROOT_PATH)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
if(FPSSIM_WINDOWS_PYTHON)
  add_library(fpssim_python MODULE ${sources})
  set_target_properties(fpssim_python PROPERTIES PREFIX "" SUFFIX .pyd)
  file(GLOB python_library ${FPSSIM_WINDOWS_PYTHON}/libs/python3[0-9][0-9].lib)
  target_link_libraries(fpssim_python PRIVATE pybind11::headers ${python_library})
  target_include_directories(fpssim_python SYSTEM PRIVATE ${FPSSIM_WINDOWS_PYTHON}/include)
  # Before 3.12, Python's headers set this only for Microsoft's compiler.
  target_compile_definitions(fpssim_python PRIVATE MS_WIN64)
else()
  pybind11_add_module(fpssim_python MODULE NO_EXTRAS ${sources})
endif()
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
