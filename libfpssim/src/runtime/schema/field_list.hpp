// One list that gives a struct both its members and their table:
//
//   struct Team {
//     FPSSIM_FIELDS(Team,
//                   (int32_t, number),
//                   (int32_t, best, derived))  // neither hashed nor stored
//   };
//
// Every member starts at zero, and `Team::own_fields()` describes them, in order.
#pragma once

#include "runtime/schema/field.hpp"

#define FPSSIM_FIELDS(Struct, ...)                                    \
  FPSSIM_FOR_EACH(FPSSIM_DECLARE, __VA_ARGS__)                        \
  static constexpr auto own_fields() {                                \
    using Row = Struct;                                               \
    return std::array{FPSSIM_FOR_EACH(FPSSIM_DESCRIBE, __VA_ARGS__)}; \
  }

#define FPSSIM_DECLARE(Type, name, ...) Type name{};
#define FPSSIM_DESCRIBE(Type, name, mark, ...) mark(FPSSIM_FIELD(name)),

// The preprocessor has no loop: each scan of the text expands one more item, up to about eighty.
#define FPSSIM_FOR_EACH(macro, ...) FPSSIM_SCAN_64(FPSSIM_STEP(macro, __VA_ARGS__, ))
#define FPSSIM_STEP(macro, item, ...)    \
  FPSSIM_CALL(macro, FPSSIM_UNWRAP item) \
  __VA_OPT__(FPSSIM_NEXT FPSSIM_PARENTHESES(macro, __VA_ARGS__))
#define FPSSIM_CALL(macro, ...) macro(__VA_ARGS__, , )
#define FPSSIM_UNWRAP(...) __VA_ARGS__
#define FPSSIM_NEXT() FPSSIM_STEP
#define FPSSIM_PARENTHESES ()
#define FPSSIM_SCAN_64(...) \
  FPSSIM_SCAN_16(FPSSIM_SCAN_16(FPSSIM_SCAN_16(FPSSIM_SCAN_16(__VA_ARGS__))))
#define FPSSIM_SCAN_16(...) FPSSIM_SCAN_4(FPSSIM_SCAN_4(FPSSIM_SCAN_4(FPSSIM_SCAN_4(__VA_ARGS__))))
#define FPSSIM_SCAN_4(...) FPSSIM_SCAN(FPSSIM_SCAN(FPSSIM_SCAN(FPSSIM_SCAN(__VA_ARGS__))))
#define FPSSIM_SCAN(...) __VA_ARGS__
