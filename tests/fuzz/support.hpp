// What the fuzz targets share. Any status but an internal error is a right answer to bad input.
#pragma once

#include <string>
#include <string_view>

#include "support/handles.hpp"

namespace fpssim::testing {

// Each target defines this.
void fuzz(std::string_view data);

[[noreturn]] void fail(const std::string& why);

// Supplies the last argument, the error, and returns whether the call succeeded.
template <class Function, class... Arguments>
bool attempt(Function function, Arguments... arguments) {
  fps_error error;
  const fps_status status = function(arguments..., &error);
  if (status == FPS_ERROR_INTERNAL) fail(error.message);
  return status == FPS_OK;
}

// Supplies the last two arguments. The handle is null if the call is refused.
template <class Handle, class Function, class... Arguments>
std::shared_ptr<Handle> attempt_to_create(void (*destroy)(Handle*), Function function,
                                          Arguments... arguments) {
  Handle* handle = nullptr;
  attempt(function, arguments..., &handle);
  return {handle, destroy};
}

// A file of this process's own, which the next call with that name replaces.
std::string scratch_file(const std::string& name, std::string_view content);

// Null if it is refused, or takes too long to be worth trying.
std::shared_ptr<fps_scenario> compile(std::string_view data);

// Whatever a world has come to, its saved form must load again with the same hash.
void check_round_trip(fps_world* world);
// Steps, senses, draws and saves it.
void exercise(fps_world* world);
void exercise(const fps_scenario* scenario);

}  // namespace fpssim::testing
