# WebAssembly, by the Emscripten whose emcc is on PATH.
find_program(emcc emcc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(REAL_PATH ${emcc} emcc)
cmake_path(GET emcc PARENT_PATH emscripten)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

set(CMAKE_C_FLAGS_INIT "-msimd128 -fwasm-exceptions")
# Otherwise emcc refuses the files that are compiled without exceptions.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -sSUPPORT_LONGJMP=0")
# The stack of a native program: the default of 64 KB is too little to draw a picture.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH")
# Linking at a higher level runs Binaryen's optimiser, and conda-forge's is too old for this emcc.
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -O1")
