
#include "host/api/boundary.hpp"

#include "compiler/support/error.hpp"
#include "compiler/support/progress.hpp"

namespace fpssim {
namespace {

fps_status status_of(Fault fault) {
  switch (fault) {
    case Fault::scenario: return FPS_ERROR_SCENARIO;
    case Fault::replay: return FPS_ERROR_REPLAY;
    case Fault::capacity: return FPS_ERROR_CAPACITY;
    default: return FPS_ERROR_INPUT;
  }
}

fps_status report(fps_error* error, fps_status status, std::string_view message) {
  if (error != nullptr) copy_message(message, error->message);
  return status;
}

}  // namespace

void copy_message(std::string_view message, std::span<char> out) {
  size_t length = std::min(message.size(), out.size() - 1);
  while (length > 0 && length < message.size() &&
         (static_cast<unsigned char>(message[length]) & 0xc0U) == 0x80)
    --length;
  *std::copy_n(message.data(), length, out.data()) = '\0';
}

fps_status report_exception(fps_error* error) noexcept {
  try {
    throw;
  } catch (const Error& refusal) {
    return report(error, status_of(refusal.fault()), refusal.what());
  } catch (const Cancelled& cancelled) {
    return report(error, FPS_ERROR_CANCELLED, cancelled.what());
  } catch (const std::bad_alloc&) {
    return report(error, FPS_ERROR_MEMORY, "out of memory");
  } catch (const std::exception& fault) {
    return report(error, FPS_ERROR_INTERNAL, fault.what());
  } catch (...) {
    return report(error, FPS_ERROR_INTERNAL, "unknown failure");
  }
}

void refuse_null(const char* name) { throw Error(std::string(name) + " must not be NULL"); }

void check_stride(size_t stride, const char* name) {
  if (stride == 0 || stride % 4 != 0 || stride > 65'536) {
    throw Error(std::string(name) + " must be the struct's sizeof, but it is " +
                std::to_string(stride));
  }
}

}  // namespace fpssim
