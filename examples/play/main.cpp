// A small game on the C API alone. It records what is played.
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <sstream>

#include "controls.hpp"
#include "hud.hpp"
#include "scene.hpp"

namespace {

constexpr const char* usage = R"(usage: play [SCENARIO] [OPTION]...
Plays the first player of a bundled scenario (by default arena), a .json or a .fpsm.
  --record FILE           where the replay goes (default: play.fpsr)
  --seed N
  --sensitivity DEGREES   for each count of the mouse (default: 0.1); slower and faster change it
  --invert-pitch
  --bind ACTION=KEY       SDL's name for a key, or mouse1 to mouse5. The keys are:
)";

struct Options {
  std::string scenario = "arena";
  std::string record = "play.fpsr";
  uint64_t seed = 0;
  bool wants_help = false;
  Controls controls;
};

template <class Number>
Number to_number(const std::string& option, const std::string& text) {
  std::istringstream stream(text);
  Number number{};
  if (text.starts_with('-') || !(stream >> number) || !stream.eof())
    throw std::runtime_error(option + " takes a number of at least 0, not " + text);
  return number;
}

Options read_options(const std::vector<std::string>& words) {
  Options options;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string& option = *word;
    const auto value = [&] {
      if (++word == words.end()) throw std::runtime_error(option + " needs a value");
      return *word;
    };
    if (option == "--record") {
      options.record = value();
    } else if (option == "--seed") {
      options.seed = to_number<uint64_t>(option, value());
    } else if (option == "--sensitivity") {
      options.controls.degrees_per_count = to_number<float>(option, value());
    } else if (option == "--invert-pitch") {
      options.controls.inverts_pitch = true;
    } else if (option == "--bind") {
      options.controls.bind(value());
    } else if (option == "--help" || option == "-h") {
      options.wants_help = true;
    } else if (option.starts_with('-')) {
      throw std::runtime_error("unknown option " + option + "; see --help");
    } else {
      options.scenario = option;
    }
  }
  return options;
}

std::shared_ptr<SDL_Window> open_window() {
  SDL_Window* window = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO) == 0 && SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24) == 0) {
    window = SDL_CreateWindow("fpssim", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540,
                              SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
  }
  if (window == nullptr || SDL_GL_CreateContext(window) == nullptr)
    throw std::runtime_error(std::string("no window can be opened: ") + SDL_GetError());
  SDL_GL_SetSwapInterval(1);
  SDL_SetRelativeMouseMode(SDL_TRUE);
  return {window, [](SDL_Window*) { SDL_Quit(); }};
}

class Session {
 public:
  explicit Session(const Options& options)
      : controls_(options.controls), game_(options.scenario, options.seed) {}

  void run(const std::string& record) {
    call(fps_world_record, game_.world.get(), record.c_str(), 0);
    for (uint64_t last = SDL_GetPerformanceCounter(); is_running_;) {
      for (SDL_Event event; SDL_PollEvent(&event) != 0;) handle(event);
      const uint64_t now = SDL_GetPerformanceCounter();
      advance(static_cast<double>(now - last) / static_cast<double>(SDL_GetPerformanceFrequency()));
      last = now;
      draw();
    }
    call(fps_world_stop_recording, game_.world.get());
    std::printf("%s: hash %016" PRIx64 "\n", record.c_str(), fps_world_hash(game_.world.get()));
  }

 private:
  void advance(double seconds) {
    const fps_input input = controls_.spend();
    if (!is_paused_) game_.advance(seconds, input);
  }

  void handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) is_running_ = false;
    const std::string action = controls_.take(event);
    if (action.empty()) return;
    // With no time, this only tells the stepper, which then keeps even the shortest tap.
    advance(0);
    if (!controls_.is_held(action)) return;
    if (action == "quit") is_running_ = false;
    if (action == "restart") game_.restart();
    if (action == "debug") debug_kinds_ ^= ~FPS_DRAW_NAVMESH;
    if (action == "navmesh") debug_kinds_ ^= FPS_DRAW_NAVMESH;
    if (action == "slower") controls_.degrees_per_count /= 1.2F;
    if (action == "faster") controls_.degrees_per_count *= 1.2F;
    if (action != "pause") return;
    is_paused_ = !is_paused_;
    SDL_SetRelativeMouseMode(is_paused_ ? SDL_FALSE : SDL_TRUE);
  }

  void draw() {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window_.get(), &width, &height);
    glViewport(0, 0, width, height);
    scene_.draw(game_, static_cast<double>(width) / std::max(height, 1), debug_kinds_);
    draw_hud(game_, width, height, is_paused_);
    SDL_GL_SwapWindow(window_.get());
  }

  Controls controls_;
  Game game_;
  std::shared_ptr<SDL_Window> window_ = open_window();
  Scene scene_;
  uint32_t debug_kinds_ = 0;
  bool is_running_ = true;
  bool is_paused_ = false;
};

}  // namespace

int main(int argc, char** argv) {
  try {
    const Options options = read_options({argv + 1, argv + argc});
    if (options.wants_help) {
      std::printf("%s%s", usage, options.controls.describe().c_str());
    } else {
      Session(options).run(options.record);
    }
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "play: %s\n", error.what());
    return 2;
  }
}
