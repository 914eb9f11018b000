# The Python extension as later releases might be. tests/python/stored opens today's files with them.

set(library ${PROJECT_SOURCE_DIR}/libfpssim)
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS ${library}/src/*.cpp)

# Compiles one unit of the library again. The further arguments come in threes: a file of that unit,
# a piece of its text, and what stands in its place.
function(changed_unit name)
  set(sources "")
  set(changed "")
  while(ARGN)
    list(POP_FRONT ARGN file old new)
    set(path ${library}/src/${file})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    string(REPLACE "${old}" "${new}" new_text "${text}")
    if(new_text STREQUAL text)
      message(FATAL_ERROR "${file} does not hold ${old}, so ${name} would change nothing")
    endif()
    file(CONFIGURE OUTPUT ${name}/${file} CONTENT "@new_text@" @ONLY)
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${name}/${file})
    list(APPEND changed ${path})
  endwhile()
  get_source_file_property(unit ${path} DIRECTORY ${library} UNITY_GROUP)
  foreach(other IN LISTS library_sources)
    get_source_file_property(other_unit ${other} DIRECTORY ${library} UNITY_GROUP)
    if(unit AND other_unit STREQUAL unit AND NOT other IN_LIST changed)
      list(APPEND sources ${other})
    endif()
  endforeach()
  add_library(${name} OBJECT ${sources})
  fpssim_configure_target(${name})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE fpssim_host)
endfunction()

# The linker takes from the static library only what the changed units leave undefined.
function(changed_build name)
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
  add_library(${name} MODULE $<TARGET_OBJECTS:fpssim_python> ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "" LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PRIVATE fpssim::fpssim_static)
endfunction()

changed_unit(heavier runtime/schema/rules.cpp "(gravity), 9.8," "(gravity), 9.81,")
changed_unit(wider_sensors runtime/sense/sensors/ray_sensor.cpp "(columns), 32," "(columns), 48,")
changed_unit(next_release compiler/release.cpp FPS_VERSION "\"99.0.0\"")
changed_unit(other_compiler
  compiler/scenario/task/read_task.cpp "\"kill\": 1" "\"kill\": 2"
  compiler/scenario/capacities.cpp "default_spare_actors = 4" "default_spare_actors = 1"
  compiler/scenario/level/read_shapes.cpp "/ 0.2 -" "/ 0.15 -")
changed_build(changed_defaults heavier wider_sensors other_compiler next_release)

changed_unit(higher_jump runtime/motion/controller.cpp "velocity.z = params" "velocity.z = 1.25F * params")
changed_unit(next_revision compiler/release.cpp "rules_revision = " "rules_revision = 1 + ")
changed_unit(strict_compiler host/world/scenarios.cpp
  "return after_trial(" "return source.document ? throw Error(\"tightened\") : after_trial(")
changed_build(changed_rule higher_jump next_revision strict_compiler)
changed_build(changed_rule_same_revision higher_jump)
