
#include "host/world/recording.hpp"

#include "compiler/support/text.hpp"
#include "host/io/container.hpp"

namespace fpssim {

Recording::Open::Open(const Sim& sim, const std::string& path, bool has_track)
    : recorder(sim, path, has_track), full_path(os::absolute_path(path)) {}

void Recording::start(const Sim& sim, const std::string& path, bool has_track) {
  if (is_on()) {
    throw Error("the world is already recording to " + in_quotes(open_->recorder.path()),
                Fault::replay);
  }
  with_error_context(printable(path), Fault::replay, [&] {
    check_same_kind(path, FileKind::replay);
    open_ = std::make_unique<Open>(sim, path, has_track);
  });
}

void Recording::stop(const Sim& sim) {
  attempt([&](Open& open) {
    if (open.backlog) open.backlog->flush();
    open.recorder.finish(sim);
  });
  open_.reset();
}

void Recording::add_restore(const Sim& sim) {
  attempt([&](Open& open) {
    if (!open.backlog) open.backlog.emplace(scenario_of(sim), open.recorder);
    open.backlog->add_restore(sim);
  });
}

void Recording::begin_again(const Sim& sim) {
  const std::string path = open_->full_path;
  const bool has_track = open_->recorder.has_track();
  open_.reset();
  try {
    start(sim, path, has_track);
  } catch (...) {
    failure_ = std::current_exception();
  }
}

void Recording::give_up(const Error& cause) {
  const std::unique_ptr<Open> failed = std::move(open_);
  failure_ = std::make_exception_ptr(Error(
      printable(failed->recorder.path()) + ": " + cause.what() + "; the recording has stopped",
      Fault::replay));
}

}  // namespace fpssim
