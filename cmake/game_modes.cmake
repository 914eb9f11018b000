# Writes a header that lists the game modes by their files' names, NUMBER_NAME.cpp, in order.
function(fpssim_list_game_modes output folder)
  file(GLOB modes CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.cpp)
  list(TRANSFORM modes REPLACE "^[0-9]+_(.*)[.]cpp$" "MODE(\\1)")
  list(JOIN modes " " modes)
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT "#pragma once
#define FPSSIM_GAME_MODES(MODE) @modes@
")
endfunction()
