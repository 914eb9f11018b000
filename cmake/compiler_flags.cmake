# The same bits everywhere: no fused multiply-add, which GCC's vectoriser emits even with
# contraction off.
set(fpssim_float_flags -fno-fast-math -ffp-contract=off -fno-math-errno
                       $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)

# Flags are set per target, so that a host project's own flags stay as they are.
function(fpssim_configure_target target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${FPSSIM_WERROR}>:-Werror>
    # GCC 12 wrongly reports overlapping copies inside std::string.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    ${fpssim_float_flags})
  if(MINGW)
    # GCC keeps AVX registers on the stack as if it were aligned for them, which on Windows it is not.
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj
                           $<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
    # So that no DLL of the compiler's has to be shipped.
    target_link_options(${target} PRIVATE -static)
  endif()
endfunction()

# A file named *_win32* is for Windows alone, and one named *_posix* for every other system.
function(fpssim_drop_other_systems files)
  if(WIN32)
    list(FILTER ${files} EXCLUDE REGEX "_posix[^/]*$")
  else()
    list(FILTER ${files} EXCLUDE REGEX "_win32[^/]*$")
  endif()
  return(PROPAGATE ${files})
endfunction()

# A shared library shows the functions named, and nothing of its own insides or its dependencies'.
function(fpssim_export_only target)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${target})
  if(WIN32)
    list(JOIN ARGN "\n" names)
    file(CONFIGURE OUTPUT ${file}.def CONTENT "EXPORTS\n${names}\n")
    target_sources(${target} PRIVATE ${file}.def)
  elseif(APPLE)
    list(TRANSFORM ARGN PREPEND LINKER:-exported_symbol,_ OUTPUT_VARIABLE options)
    target_link_options(${target} PRIVATE ${options})
  else()
    file(CONFIGURE OUTPUT ${file}.map CONTENT "{ global: ${ARGN}; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${file}.map,--gc-sections)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${file}.map)
  endif()
endfunction()
