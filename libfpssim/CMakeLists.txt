include(../cmake/embed.cmake)
include(../cmake/game_modes.cmake)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
fpssim_embed(${generated}/embedded.cpp
             ${CMAKE_CURRENT_SOURCE_DIR}/src/compiler/scenario ${PROJECT_SOURCE_DIR}/scenarios)
fpssim_list_game_modes(${generated}/game_modes.hpp
                       ${CMAKE_CURRENT_SOURCE_DIR}/src/runtime/sim/match/modes)

# One of the library's parts. Each of its UNITS is a folder that is compiled as one file,
# which builds several times as fast and lets its calls be inlined.
function(fpssim_add_part part)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "UNITS;USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${part}/*.cpp)
  fpssim_drop_other_systems(sources)
  add_library(fpssim_${part} STATIC ${sources})
  fpssim_configure_target(fpssim_${part})
  set_target_properties(fpssim_${part} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS arg_UNITS)
    file(GLOB_RECURSE unit src/${part}/${folder}/*.cpp)
    string(MAKE_C_IDENTIFIER ${part}/${folder} group)
    set_source_files_properties(${unit} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_include_directories(fpssim_${part} PUBLIC include src ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(fpssim_${part} PUBLIC ${arg_USES})
endfunction()

fpssim_add_part(runtime UNITS motion navigation model sim sense task policy
                USES fpssim::detour fpssim::ccd fpssim::highway)
target_compile_options(fpssim_runtime PRIVATE -fno-exceptions)

if(FPSSIM_CAMERA)
  fpssim_add_part(camera UNITS scene pictures USES fpssim_runtime)
  target_compile_options(fpssim_camera PRIVATE -fno-exceptions)
  set(camera fpssim_camera)
  set(camera_objects $<TARGET_OBJECTS:fpssim_camera>)
else()
  set(camera "")
  set(camera_objects "")
endif()

fpssim_add_part(compiler UNITS support geometry looks import generate navbake scenario
                USES fpssim_runtime ${camera}
                     fpssim::recast fpssim::eigen fpssim::json fpssim::xxhash
                     fpssim::tinygltf fpssim::draco fpssim::meshoptimizer fpssim::rapidjson
                     fpssim::fast_float fpssim::zip fpssim::stb)
target_sources(fpssim_compiler PRIVATE ${generated}/embedded.cpp)
# The macros of windows.h must reach no other file.
set_source_files_properties(src/compiler/support/os_win32.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(fpssim_compiler PUBLIC EIGEN_DONT_VECTORIZE
                                                  FPSSIM_CAMERA=$<BOOL:${FPSSIM_CAMERA}>)

fpssim_add_part(host UNITS io memory edit record world net api
                USES fpssim_compiler fpssim::zstd Threads::Threads)

# Archives from scripts/dependencies are installed with the static library, which needs them.
include(GNUInstallDirs)
foreach(file IN LISTS fpssim_library_files)
  cmake_path(IS_PREFIX FPSSIM_DEPENDENCIES ${file} is_ours)
  if(FPSSIM_DEPENDENCIES AND is_ours)
    list(APPEND carried_archives ${file})
    cmake_path(GET file FILENAME name)
    set(installed $<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/fpssim/${name})
    list(APPEND dependencies $<BUILD_INTERFACE:${file}>$<INSTALL_INTERFACE:${installed}>)
  else()
    list(APPEND dependencies ${file})
  endif()
endforeach()

# Both libraries show their users the public header and nothing else.
function(fpssim_add_library target kind)
  add_library(${target} ${kind} $<TARGET_OBJECTS:fpssim_runtime> $<TARGET_OBJECTS:fpssim_compiler>
                                $<TARGET_OBJECTS:fpssim_host> ${camera_objects})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME fpssim LINKER_LANGUAGE CXX)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE ${dependencies} Threads::Threads)
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/fpssim/fpssim.h)
file(READ include/fpssim/fpssim.h header)
string(REGEX MATCHALL "\nFPS_API [^(]+" functions "${header}")
list(TRANSFORM functions REPLACE ".*[ *\n]" "")
set(fpssim_functions ${functions} PARENT_SCOPE)

fpssim_add_library(fpssim_static STATIC)
add_library(fpssim::fpssim_static ALIAS fpssim_static)
# It has no shared libraries, and bindings/web installs the package.
if(EMSCRIPTEN)
  return()
endif()

fpssim_add_library(fpssim SHARED)
set_target_properties(fpssim PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
fpssim_configure_target(fpssim)
if(WIN32)
  set_target_properties(fpssim PROPERTIES PREFIX "")
endif()
fpssim_export_only(fpssim ${functions})
add_library(fpssim::fpssim ALIAS fpssim)
# A project in C alone would not link the C++ runtime by itself.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "c\\+\\+|^m$")
list(REMOVE_DUPLICATES cxx_runtime)
target_link_libraries(fpssim_static INTERFACE ${cxx_runtime})

if(FPSSIM_INSTALL)
  include(../cmake/install.cmake)
endif()
