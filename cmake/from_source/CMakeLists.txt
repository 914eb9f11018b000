# The parts of its dependencies that fpssim calls, as static libraries with fpssim's floating-point
# flags. scripts/dependencies runs this, once it has put their source in SOURCES and their headers
# in the prefix. Each of LIBRARIES is built by the function of its name.
cmake_minimum_required(VERSION 3.25)
project(fpssim_dependencies LANGUAGES C CXX)

include(../compiler_flags.cmake)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(headers ${CMAKE_INSTALL_PREFIX}/include)
add_compile_options(-w -O2 ${fpssim_float_flags})
if(NOT WIN32)
  add_compile_options(-ffunction-sections -fdata-sections)
endif()

# FILES are patterns, less those that match EXCEPT. TEXT is the whole of a C or C++ file.
function(library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg UNITY "EXCEPT;C_TEXT;CXX_TEXT" "FILES;INCLUDE;OPTIONS")
  if(arg_FILES)
    file(GLOB_RECURSE files RELATIVE ${SOURCES} ${arg_FILES})
    list(FILTER files EXCLUDE REGEX _test)
    if(arg_EXCEPT)
      list(FILTER files EXCLUDE REGEX ${arg_EXCEPT})
    endif()
    list(TRANSFORM files PREPEND ${SOURCES}/)
  else()
    set(files ${CMAKE_BINARY_DIR}/${name}.c)
    if(arg_CXX_TEXT)
      string(APPEND files pp)
    endif()
    file(CONFIGURE OUTPUT ${files} CONTENT "${arg_C_TEXT}${arg_CXX_TEXT}\n")
  endif()
  add_library(${name} STATIC ${files})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${arg_UNITY})
  target_include_directories(${name} PRIVATE ${arg_INCLUDE} ${headers})
  target_compile_options(${name} PRIVATE ${arg_OPTIONS})
  install(TARGETS ${name} DESTINATION lib)
endfunction()

function(build_recast)
  foreach(part IN ITEMS Recast Detour)
    set(folder ${SOURCES}/recastnavigation/${part})
    library(${part} FILES ${folder}/Source/*.cpp INCLUDE ${folder}/Include
            OPTIONS -include ${CMAKE_CURRENT_SOURCE_DIR}/stable_qsort.hpp)
  endforeach()
endfunction()

function(build_ccd)
  library(ccd FILES ${SOURCES}/libccd/src/*.c EXCEPT testsuites OPTIONS -DCCD_STATIC_DEFINE)
endfunction()

function(build_highway)
  library(hwy FILES ${SOURCES}/highway/hwy/*.cc EXCEPT "contrib|examples|tests|benchmark"
          INCLUDE ${SOURCES}/highway)
endfunction()

function(build_xxhash)
  library(xxhash C_TEXT "#define XXH_STATIC_LINKING_ONLY\n#define XXH_IMPLEMENTATION
#include <xxhash.h>")
endfunction()

function(build_zstd)
  set(folder ${SOURCES}/libzstd/lib)
  library(zstd FILES ${folder}/common/*.c ${folder}/compress/*.c ${folder}/decompress/*.c
          OPTIONS -DZSTD_DISABLE_ASM)
endfunction()

function(build_tinygltf)
  library(tinygltf CXX_TEXT "#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>"
          INCLUDE ${headers}/stb OPTIONS -O1)
endfunction()

# Without high dynamic range, for which it calls pow.
function(build_stb)
  library(stb C_TEXT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb/stb_image_write.h>"
          OPTIONS -O1 -DSTBI_NO_HDR -DSTBI_NO_LINEAR)
endfunction()

# The decoder alone. The transcoder changes the layout of classes, so its switch leaves the header.
function(build_draco)
  set(features ${headers}/draco/draco_features.h)
  file(STRINGS ${features} switches REGEX "^#define DRACO_.*_SUPPORTED")
  list(FILTER switches EXCLUDE REGEX TRANSCODER)
  list(JOIN switches "\n" switches)
  file(CONFIGURE OUTPUT ${features} CONTENT "${switches}\n")
  set(folders attributes compression core mesh metadata point_cloud)
  list(TRANSFORM folders REPLACE ".+" "${SOURCES}/draco/src/draco/\\0/*.cc")
  library(draco UNITY FILES ${folders} INCLUDE ${SOURCES}/draco/src OPTIONS -O1
          EXCEPT "encod|builder|cleanup|equivalent|stripifier|timer|shannon|/integer_points")
endfunction()

# Its vector code rounds otherwise than its plain code.
function(build_meshoptimizer)
  set(folder ${SOURCES}/meshoptimizer/src)
  library(meshoptimizer FILES ${folder}/*codec.cpp ${folder}/vertexfilter.cpp
          OPTIONS -DMESHOPTIMIZER_NO_SIMD)
endfunction()

# By libzip's own build, which probes the platform, and with zlib in the same archive.
function(build_zip)
  foreach(off IN ITEMS BUILD_SHARED_LIBS BUILD_TOOLS BUILD_REGRESS BUILD_OSSFUZZ BUILD_EXAMPLES
          BUILD_DOC LIBZIP_DO_INSTALL ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_MBEDTLS
          ENABLE_OPENSSL ENABLE_WINDOWS_CRYPTO ENABLE_BZIP2 ENABLE_LZMA ENABLE_ZSTD)
    set(${off} OFF CACHE BOOL "")
  endforeach()
  set(ZLIB_INCLUDE_DIR ${SOURCES}/zlib CACHE PATH "")
  set(ZLIB_LIBRARY ${SOURCES}/zlib/zlib.h CACHE FILEPATH "Never linked")
  add_subdirectory(${SOURCES}/libzip libzip)
  file(GLOB zlib ${SOURCES}/zlib/*.c)
  list(FILTER zlib EXCLUDE REGEX "/gz[a-z]+[.]c$")
  target_sources(zip PRIVATE ${zlib})
  install(TARGETS zip DESTINATION lib)
endfunction()

function(build_googletest)
  set(INSTALL_GTEST ON)
  set(CMAKE_INSTALL_LIBDIR lib)
  add_compile_options(-O0)
  add_subdirectory(/usr/src/googletest googletest)
endfunction()

foreach(name IN LISTS LIBRARIES)
  cmake_language(CALL build_${name})
endforeach()
