// `sound`: the latest noises that the actor has heard.
#include "runtime/sense/sensor_type.hpp"
#include "runtime/sense/sensors/readout.hpp"
#include "runtime/sense/sensors/sensor_keys.hpp"

namespace fpssim {
namespace {

struct HeardSound {
  const Sound& sound;
  Vec3 offset;  // m from the feet: forward, right and up
  float age;    // as a share of `max_age`
};

// clang-format off
constexpr std::tuple sound_fields{
    FPSSIM_READING("present", 1),
    FPSSIM_READING("step", it.sound.kind == NoiseKind::step),
    FPSSIM_READING("landing", it.sound.kind == NoiseKind::landing),
    FPSSIM_READING("shot", it.sound.kind == NoiseKind::shot),
    FPSSIM_READING("blast", it.sound.kind == NoiseKind::blast),
    FPSSIM_READING("enemy", it.sound.is_enemy),
    FPSSIM_READING("bearing", atan2_degrees(0 - it.offset.y, it.offset.x) / 180),
    FPSSIM_READING("loudness", it.sound.loudness),
    FPSSIM_READING("age", it.age),
};
// clang-format on

constexpr auto sound_keys = [] {
  using namespace sensor_keys;
  return std::array{
      kind_row,
      fields_row,
      whole(FPSSIM_KEY(count), 4, 1, max_sounds, "How many of the latest to give."),
      real(FPSSIM_KEY(max_age), 2, 0.01, 3600, "s",
           "Older ones are left out. Ages are fractions of this."),
  };
}();

SensorShape row_for_each_sound(const SensorSpec& sensor, const Model& /*model*/) {
  return {{static_cast<uint32_t>(sensor.params.count), field_count(sensor)}, 2};
}

void sense_sounds(const SimView& sim, uint32_t slot, const SensorSpec& sensor, float* out) {
  const SensorParams& params = sensor.params;
  const Actor& actor = sim.actor(slot);
  const SinCos yaw = sin_cos(actor.yaw);
  const float oldest = params.max_age * static_cast<float>(sim.model.tick_rate);
  float* const end = out + params.count * sensor.fields.size();
  for (const Sound& sound : sim.state.rows_of<Sound>(slot)) {
    const float age = static_cast<float>(sim.now() - sound.heard_at) / oldest;
    if (out == end || sound.heard_at == 0 || age > 1) break;
    const HeardSound heard{sound, in_frame(sound.position - actor.motion.position, yaw), age};
    out = write_fields(sensor, sound_fields, heard, out);
  }
  std::fill(out, end, 0.0F);
}

}  // namespace

extern constinit const SensorType sound_sensor{
    .table = {"task.sensors.sound", sound_keys},
    .fields = reading_names<sound_fields>,
    .shape = row_for_each_sound,
    .sense = sense_sounds,
    .needs_sounds = true,
};

}  // namespace fpssim
