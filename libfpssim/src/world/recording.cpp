#include "world/recording.hpp"

namespace fpssim {

void Recording::start(const Sim& sim, const std::string& path, bool has_track) {
  if (recorder_)
    throw Error("the world is already recording to " + in_quotes(recorder_->path()), Fault::replay);
  recorder_ = concerning(printable(path), Fault::replay,
                         [&] { return std::make_unique<Recorder>(sim, path, has_track); });
}

void Recording::stop(const Sim& sim) {
  write([&](Recorder& recorder) { recorder.finish(sim); });
  recorder_.reset();
}

void Recording::stop_quietly(const Sim& sim) noexcept {
  try {
    stop(sim);
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace fpssim
