file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
include(../cmake/embed.cmake)
fpssim_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
             ${CMAKE_CURRENT_SOURCE_DIR}/src/model ${PROJECT_SOURCE_DIR}/scenarios)
list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
set(libraries fpssim::eigen fpssim::recast fpssim::ccd fpssim::json fpssim::highway fpssim::xxhash
              fpssim::zstd fpssim::tinygltf fpssim::draco fpssim::meshoptimizer fpssim::rapidjson
              fpssim::fast_float fpssim::zip Threads::Threads)

# The tests and micro-benchmarks link these objects to reach past the C API.
add_library(fpssim_objects OBJECT ${sources})
fpssim_configure_target(fpssim_objects)
# A folder compiled as one unit builds several times as fast, and its calls can be inlined.
set_target_properties(fpssim_objects PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder IN ITEMS io motion level navigation model sim sense task record world api)
  file(GLOB unit src/${folder}/*.cpp)
  set_source_files_properties(${unit} PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_include_directories(fpssim_objects PUBLIC include src)
target_compile_definitions(fpssim_objects PUBLIC EIGEN_DONT_VECTORIZE)
target_link_libraries(fpssim_objects PUBLIC ${libraries})

# Both libraries show their users the public header and nothing else.
function(fpssim_add_library target kind)
  add_library(${target} ${kind} $<TARGET_OBJECTS:fpssim_objects>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME fpssim LINKER_LANGUAGE CXX)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE ${fpssim_library_files} Threads::Threads)
endfunction()

fpssim_add_library(fpssim_static STATIC)
fpssim_add_library(fpssim SHARED)
set_target_properties(fpssim PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
target_link_options(fpssim PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(fpssim::fpssim ALIAS fpssim)
add_library(fpssim::fpssim_static ALIAS fpssim_static)
# A project in C alone would not link the C++ runtime by itself.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "c\\+\\+|^m$")
list(REMOVE_DUPLICATES cxx_runtime)
target_link_libraries(fpssim_static INTERFACE ${cxx_runtime})

if(FPSSIM_INSTALL)
  include(../cmake/install.cmake)
endif()
