add_executable(verify_corpus verify_corpus.cpp)
fpssim_configure_target(verify_corpus)
target_include_directories(verify_corpus PRIVATE ../cpp)
# Except on x86-64, a distribution's own Recast may hold fused multiply-adds.
set(same_bake $<OR:$<BOOL:${FPSSIM_DEPENDENCIES}>,$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>>)
target_compile_definitions(verify_corpus PRIVATE FPSSIM_CAMERA=$<BOOL:${FPSSIM_CAMERA}>
                                                 FPSSIM_SAME_BAKE=${same_bake})
target_link_libraries(verify_corpus PRIVATE fpssim::fpssim_static)
if(EMSCRIPTEN)
  target_link_options(verify_corpus PRIVATE -sNODERAWFS -sEXIT_RUNTIME)
endif()
add_test(NAME corpus COMMAND verify_corpus ${CMAKE_CURRENT_SOURCE_DIR}/golden)
