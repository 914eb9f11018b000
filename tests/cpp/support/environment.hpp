#pragma once

#include <cstdlib>

namespace fpssim::testing {

// To the library, an empty variable is one that is not set.
inline void set_variable(const char* name, const char* value) {
#if defined(_WIN32)
  _putenv_s(name, value);
#else
  setenv(name, value, 1);
#endif
}

}  // namespace fpssim::testing
