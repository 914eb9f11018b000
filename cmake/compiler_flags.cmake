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
endfunction()
