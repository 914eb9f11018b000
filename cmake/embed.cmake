# Writes a source file that holds the built-ins, the first defaults and the bundled scenarios and
# policies, so that the library needs no data files. Editing one configures the build again.
function(fpssim_bundle rows pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    file(READ ${file} text)
    string(APPEND all "{\"${name}\", R\"json(${text})json\"sv},\n")
  endforeach()
  set(${rows} "${all}" PARENT_SCOPE)
endfunction()

function(fpssim_embed output data_folder scenario_folder)
  set(built_ins ${data_folder}/built_ins.json)
  set(first_defaults ${data_folder}/first_defaults.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${built_ins} ${first_defaults})
  file(READ ${built_ins} built_ins_text)
  file(READ ${first_defaults} first_defaults_text)
  fpssim_bundle(scenarios ${scenario_folder}/*.json)
  fpssim_bundle(policies ${scenario_folder}/*.fpsp)
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "compiler/scenario/embedded.hpp"
namespace fpssim {
using namespace std::literals;
constexpr std::initializer_list<BundledFile> scenarios{@scenarios@};
constexpr std::initializer_list<BundledFile> policies{@policies@};
std::span<const BundledFile> bundled_scenarios() { return scenarios; }
std::span<const BundledFile> bundled_policies() { return policies; }
std::string_view built_ins_text() { return R"json(@built_ins_text@)json"; }
std::string_view first_defaults_text() { return R"json(@first_defaults_text@)json"; }
}
]])
endfunction()
