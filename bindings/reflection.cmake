# Writes reflection.hpp, which lists the fields and constants of fpssim.h for the extension. It is
# written while configuring, so that clang-tidy finds it in a folder where nothing is built.
function(fpssim_write_reflection target)
  set(header ${PROJECT_SOURCE_DIR}/libfpssim/include/fpssim/fpssim.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX REPLACE "/\\*([^*]|\\*[^/])*\\*/" "" text "${text}")
  # Of a pointer to a function, only the name stays.
  string(REGEX REPLACE "\\(\\*([a-z_]+)\\)\\([^)]*\\)" "\\1" text "${text}")
  # CMake's lists would take brackets and semicolons for their own.
  string(REGEX REPLACE "\\[[A-Z_0-9]+\\]" "" text "${text}")
  string(REPLACE ";" "," text "${text}")

  string(REGEX MATCHALL "struct fps_[a-z_0-9]+ {[^}]*}" structs "${text}")
  foreach(struct IN LISTS structs)
    string(REGEX MATCH "fps_[a-z_0-9]+" name "${struct}")
    string(REGEX MATCHALL " [a-z_0-9]+," fields "${struct}")
    list(FILTER fields EXCLUDE REGEX " reserved[0-9]*,")
    list(TRANSFORM fields REPLACE " (.+)," "  visit(\"\\1\", item.\\1)")
    list(JOIN fields ";\n" fields)
    string(APPEND functions "void for_each_field(${name}& item, auto visit) {\n${fields};\n}\n")
  endforeach()

  string(REGEX MATCHALL "FPS_[A-Z_0-9]+ (=|0x)" constants "${text}")
  list(TRANSFORM constants REPLACE "(.+) .+" "  visit(\"\\1\", int64_t{\\1})")
  list(JOIN constants ";\n" constants)

  file(CONFIGURE OUTPUT generated/reflection.hpp @ONLY CONTENT [[
// Written by reflection.cmake.
#pragma once

#include <fpssim/fpssim.h>

namespace bindings {
@functions@
void for_each_constant(auto visit) {
@constants@;
}
}  // namespace bindings
]])
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()
