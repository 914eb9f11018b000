
#include "host/world/stepper.hpp"
#include "host/api/handles.hpp"
#include "host/world/queries.hpp"
#include "runtime/sense/views.hpp"

using namespace fpssim;

struct fps_stepper {
  Stepper stepper;
  fps_stepper_options options;
};

fps_status fps_stepper_create(const fps_stepper_options* options, size_t size, fps_stepper** out,
                              fps_error* error) {
  return guarded(error, [&] {
    constexpr uint32_t usual_max_ticks = 15;
    hand_out(out, [&] {
      const fps_stepper_options given = read_options(options, size);
      return fps_stepper{Stepper(given.max_ticks != 0 ? given.max_ticks : usual_max_ticks), given};
    });
  });
}

void fps_stepper_destroy(fps_stepper* stepper) { delete stepper; }

fps_status fps_stepper_advance(fps_stepper* stepper, fps_world* world, double seconds,
                               const fps_input* inputs, size_t stride, const uint32_t* actors,
                               size_t count, fps_frame* out, size_t size, fps_error* error) {
  return guarded(error, [&] {
    Stepper& self = required(stepper, "stepper").stepper;
    const Output result(out, size, out != nullptr ? 1 : 0);
    const Sim sim = world_of(world).sim();
    self.clear_frame();
    for_each_input(inputs, stride, count, [&](uint32_t i, const Input& input) {
      if (actors != nullptr) return self.add_to_frame(actors[i], input);
      const uint32_t slot = sim.slot_of_player(i);
      if (slot == no_slot) throw Error("there is no player " + std::to_string(i));
      self.add_to_frame(sim.actor(slot).id, input);
    });
    const fps_stepper_options& options = stepper->options;
    result.set(0, self.advance(world_of(world), seconds, [&] {
      if (options.after_tick != nullptr) options.after_tick(options.context, world);
    }));
    world_of(world).report_failure();
  });
}

fps_status fps_stepper_events(const fps_stepper* stepper, fps_event* out, size_t stride,
                              size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    ListOutput(out, stride, capacity, count).add_all(required(stepper, "stepper").stepper.events());
  });
}

fps_status fps_stepper_actors(const fps_stepper* stepper, const fps_world* world, fps_actor* out,
                              size_t stride, size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const Stepper& self = required(stepper, "stepper").stepper;
    const Sim sim = world_of(world).sim();
    ListOutput list(out, stride, capacity, count);
    for (const uint32_t slot : readable_slots(sim)) list.add(self.blended(sim, slot));
  });
}

fps_status fps_stepper_objects(const fps_stepper* stepper, const fps_world* world, fps_object* out,
                               size_t stride, size_t capacity, size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const Stepper& self = required(stepper, "stepper").stepper;
    const Sim sim = world_of(world).sim();
    ListOutput list(out, stride, capacity, count);
    for (const fps_object& object : list_objects(sim)) list.add(self.blended(sim, object));
  });
}

fps_status fps_stepper_projectiles(const fps_stepper* stepper, const fps_world* world,
                                   fps_projectile* out, size_t stride, size_t capacity,
                                   size_t* count, fps_error* error) {
  return guarded(error, [&] {
    const Stepper& self = required(stepper, "stepper").stepper;
    const Sim sim = world_of(world).sim();
    ListOutput list(out, stride, capacity, count);
    for (const Projectile& projectile : sim.state.projectiles())
      list.add(self.blended(sim, view_projectile(sim, projectile)));
  });
}
