# The package for browsers and node: fpssim.wasm, and fpssim.mjs, which is Emscripten's loader
# followed by the files in src.
add_executable(fpssim_web layout.cpp)
fpssim_configure_target(fpssim_web)
target_link_libraries(fpssim_web PRIVATE fpssim::fpssim_static)

include(../reflection.cmake)
fpssim_write_reflection(fpssim_web)
file(READ ${PROJECT_SOURCE_DIR}/libfpssim/include/fpssim/fpssim.h header)

string(REGEX MATCHALL "struct fps_[a-z_0-9]+ {" structs "${header}")
list(TRANSFORM structs REPLACE "struct (.+) {" "describe<\\1>(\"\\1\"),")
list(JOIN structs "\n" structs)
file(CONFIGURE OUTPUT generated/structs.inc CONTENT "${structs}\n")

list(TRANSFORM fpssim_functions PREPEND _ OUTPUT_VARIABLE functions)
string(JOIN "\n" exports _malloc _free _fpssim_layout ${functions})
file(CONFIGURE OUTPUT generated/exports.txt CONTENT "${exports}\n")

set(exports ${CMAKE_CURRENT_BINARY_DIR}/generated/exports.txt)
set(scripts capi.js api.js)
list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/src/)
set_target_properties(fpssim_web PROPERTIES OUTPUT_NAME fpssim SUFFIX .mjs
                                            LINK_DEPENDS "${scripts};${exports}")
list(TRANSFORM scripts PREPEND --extern-post-js=)
target_link_options(fpssim_web PRIVATE --no-entry ${scripts} -sEXPORT_NAME=instantiate
                    -sEXPORTED_FUNCTIONS=@${exports} -sFORCE_FILESYSTEM
                    -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,UTF8ToString)

configure_file(package.json.in package.json @ONLY)
install(FILES $<TARGET_FILE:fpssim_web> ${CMAKE_CURRENT_BINARY_DIR}/fpssim.wasm
              ${CMAKE_CURRENT_BINARY_DIR}/package.json ${PROJECT_SOURCE_DIR}/LICENSE
        DESTINATION . COMPONENT web)
