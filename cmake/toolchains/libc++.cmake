# This machine, by Clang with its own standard library. That of Clang 14 lacks the range algorithms.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19 -stdlib=libc++)
