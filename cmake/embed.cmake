# Writes a source file that holds the built-ins, the first defaults and the bundled scenarios, so
# that the library needs no data files. Editing one of them configures the build again.
function(fpssim_embed output data_folder scenario_folder)
  set(built_ins ${data_folder}/built_ins.json)
  set(first_defaults ${data_folder}/first_defaults.json)
  file(GLOB scenarios CONFIGURE_DEPENDS ${scenario_folder}/*.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${built_ins} ${first_defaults}
               ${scenarios})
  file(READ ${built_ins} built_ins_text)
  file(READ ${first_defaults} first_defaults_text)
  set(rows "")
  foreach(scenario IN LISTS scenarios)
    cmake_path(GET scenario STEM name)
    file(READ ${scenario} text)
    string(APPEND rows "{\"${name}\", R\"json(${text})json\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "compiler/scenario/embedded.hpp"
namespace fpssim {
constexpr BundledScenario bundled[] = {@rows@};
std::span<const BundledScenario> bundled_scenarios() { return bundled; }
std::string_view built_ins_text() { return R"json(@built_ins_text@)json"; }
std::string_view first_defaults_text() { return R"json(@first_defaults_text@)json"; }
}
]])
endfunction()
