

#include "host/record/segment.hpp"

#include <algorithm>
#include <numeric>

#include "compiler/scenario/read_params.hpp"
#include "compiler/support/columns.hpp"
#include "compiler/support/error.hpp"
#include "runtime/sense/views.hpp"
#include "runtime/sim/bodies/movement.hpp"

namespace fpssim {
namespace {

namespace source {
struct Row {
  uint32_t frame;
  uint32_t actor;
  uint32_t seat;
  uint32_t given;
};
constexpr std::array fields{FPSSIM_FIELD(frame), FPSSIM_FIELD(actor), FPSSIM_FIELD(seat),
                            FPSSIM_FIELD(given)};
constexpr RowTable table{"input_of", fields, sizeof(Row)};
}  // namespace source

namespace edit {
struct Row {
  uint32_t frame;
  EditKind kind;
  uint32_t actor;
  uint32_t other;
  float amount;
  int32_t team;
  int32_t level;
  uint64_t seed;
  WorldPoint position;
  Vec3 velocity;
  float yaw;
  float pitch;
  PositionKind position_kind;
  uint8_t use_yaw;
  uint8_t use_pitch;
  uint8_t refused;
  uint32_t name_bytes;  // their texts follow one another in edit#text
  uint32_t value_bytes;
};
constexpr std::array fields{
    FPSSIM_FIELD(frame),         FPSSIM_FIELD(kind),       FPSSIM_FIELD(actor),
    FPSSIM_FIELD(other),         FPSSIM_FIELD(amount),     FPSSIM_FIELD(team),
    FPSSIM_FIELD(level),         FPSSIM_FIELD(seed),       FPSSIM_FIELD(position),
    FPSSIM_FIELD(velocity),      FPSSIM_FIELD(yaw),        FPSSIM_FIELD(pitch),
    FPSSIM_FIELD(position_kind), FPSSIM_FIELD(use_yaw),    FPSSIM_FIELD(use_pitch),
    FPSSIM_FIELD(refused),       FPSSIM_FIELD(name_bytes), FPSSIM_FIELD(value_bytes)};
constexpr RowTable table{"edit", fields, sizeof(Row)};
}  // namespace edit

void require_fit(bool condition, const char* what) {
  if (!condition) throw Error(std::string("the ") + what + " of a chunk do not fit its ticks");
}

void put_edits(Record& record, const std::vector<RecordedEdit>& edits) {
  std::vector<edit::Row> rows;
  std::string text;
  for (const auto& [frame, e, refused] : edits) {
    const Placement& p = e.placement;
    rows.push_back({frame, e.kind, e.actor, e.other, e.amount, e.team, e.level, e.seed, p.position,
                    p.velocity, p.yaw.value_or(0), p.pitch.value_or(0), p.kind, p.yaw.has_value(),
                    p.pitch.has_value(), refused, static_cast<uint32_t>(e.name.size()),
                    static_cast<uint32_t>(e.value.size())});
    text += e.name + e.value;
  }
  put_rows(record, edit::table, rows);
  record.put_bytes("edit#text", text);
}

std::vector<RecordedEdit> get_edits(const Record& record, uint32_t frames) {
  std::string_view text = record.bytes("edit#text");
  const auto take = [&](uint32_t bytes) {
    require_fit(bytes <= text.size(), "edits");
    return std::string(std::exchange(text, text.substr(bytes)).substr(0, bytes));
  };
  std::vector<RecordedEdit> edits;
  for (const edit::Row& row : get_rows<edit::Row>(record, edit::table)) {
    require_fit(row.frame <= frames && (edits.empty() || edits.back().frame <= row.frame), "edits");
    Edit e{row.kind, row.actor, row.other, row.amount,
           row.team, row.level, row.seed,  {row.position_kind, row.position, row.velocity}};
    if (row.use_yaw != 0) e.placement.yaw = row.yaw;
    if (row.use_pitch != 0) e.placement.pitch = row.pitch;
    e.name = take(row.name_bytes);
    e.value = take(row.value_bytes);
    edits.push_back({row.frame, std::move(e), row.refused != 0});
  }
  return edits;
}

void put_inputs(Record& record, const std::vector<RecordedInput>& inputs) {
  std::vector<source::Row> sources;
  std::vector<Input> values;
  for (const RecordedInput& item : inputs) {
    sources.push_back({item.frame, item.actor, item.seat, item.given});
    values.push_back(item.input);
  }
  put_rows(record, source::table, sources);
  put_rows(record, input_table, values);
}

std::vector<RecordedInput> get_inputs(const Record& record, uint32_t frames, uint32_t slots) {
  const auto sources = get_rows<source::Row>(record, source::table);
  const auto values = get_rows<Input>(record, input_table);
  require_fit(sources.size() == values.size(), "inputs");
  std::vector<RecordedInput> inputs;
  for (size_t i = 0; i < sources.size(); ++i) {
    const source::Row& row = sources[i];
    require_fit(
        row.frame < frames && row.seat <= slots && (i == 0 || sources[i - 1].frame <= row.frame),
        "inputs");
    inputs.push_back({row.frame, row.actor, row.seat, row.given, values[i]});
  }
  return inputs;
}

// Stored actor by actor, which compresses far better than tick by tick.
std::vector<Pose> transposed(const std::vector<Pose>& poses, size_t rows) {
  std::vector<Pose> turned(poses.size());
  for (size_t i = 0; i < poses.size(); ++i) {
    const size_t columns = poses.size() / rows;
    turned[i % columns * rows + i / columns] = poses[i];
  }
  return turned;
}

void put_signal_names(Record& record, const std::map<uint32_t, std::string>& names) {
  if (names.empty()) return;
  std::vector<uint32_t> numbers;
  for (const auto& [number, name] : names) {
    numbers.push_back(number);
    record.put_bytes("signal." + std::to_string(number), name);
  }
  record.put_array("signals", numbers);
}

std::map<uint32_t, std::string> get_signal_names(const Record& record) {
  std::map<uint32_t, std::string> names;
  if (!record.has("signals")) return names;
  for (const uint32_t number : record.array<uint32_t>("signals"))
    check_name(names[number] = record.bytes("signal." + std::to_string(number)));
  return names;
}

std::string name_key_for(uint32_t id) { return "name." + std::to_string(id); }

}  // namespace

size_t Segment::approximate_bytes() const {
  return poses.size() * sizeof(Pose) + events.size() * sizeof(Event) +
         inputs.size() * sizeof(RecordedInput) + edits.size() * sizeof(RecordedEdit);
}

void Segment::cut_at(uint32_t frame) {
  if (frames() > 0) poses.resize(poses.size() / frames() * frame);
  hashes.resize(frame);
  event_counts.resize(std::min<size_t>(event_counts.size(), frame));
  events.resize(std::accumulate(event_counts.begin(), event_counts.end(), size_t{0}));
  std::erase_if(edits, [&](const RecordedEdit& e) { return e.frame >= frame; });
  std::erase_if(inputs, [&](const RecordedInput& i) { return i.frame >= frame; });
}

void append_inputs(std::vector<RecordedInput>& inputs, const SimView& sim, const TickOutput& output,
                   uint32_t frame) {
  for (const uint32_t slot : output.living) {
    const Actor& actor = sim.actor(slot);
    const AppliedInput& applied = output.inputs[slot];
    if (applied.given || actor.seat != 0)
      inputs.push_back({frame, actor.id, actor.seat, applied.given ? 1U : 0U, applied.input});
  }
}

Record to_record(const Segment& segment) {
  Record record;
  record.put_value("first_frame", segment.first_frame);
  record.put_bytes("keyframe", segment.keyframe.encode());
  record.put_array("hashes", segment.hashes);
  put_edits(record, segment.edits);
  put_inputs(record, segment.inputs);
  record.put_array("event_counts", segment.event_counts);
  put_rows(record, event_table, segment.events);
  put_rows(record, pose_table, transposed(segment.poses, segment.frames()));
  std::vector<uint32_t> named;
  for (const auto& [id, name] : segment.names) {
    named.push_back(id);
    record.put_bytes(name_key_for(id), name);
  }
  record.put_array("named", named);
  put_signal_names(record, segment.signal_names);
  return record;
}

Segment read_segment(const Record& record, uint32_t slots, bool has_track) {
  Segment segment{record.value<uint32_t>("first_frame"), Record::decode(record.bytes("keyframe")),
                  record.array<uint64_t>("hashes")};
  const uint32_t frames = segment.frames();
  segment.edits = get_edits(record, frames);
  segment.inputs = get_inputs(record, frames, slots);
  segment.event_counts = record.array<uint32_t>("event_counts");
  segment.events = get_rows<Event>(record, event_table);
  require_fit(std::accumulate(segment.event_counts.begin(), segment.event_counts.end(),
                              uint64_t{0}) == segment.events.size(),
              "events");
  const auto poses = get_rows<Pose>(record, pose_table);
  require_fit(poses.size() == (has_track ? uint64_t{frames} * slots : 0), "poses");
  segment.poses = transposed(poses, slots);
  for (const uint32_t id : record.array<uint32_t>("named")) {
    check_name(segment.names[id] = record.bytes(name_key_for(id)));
  }
  segment.signal_names = get_signal_names(record);
  return segment;
}

std::vector<Pose> view_poses(const SimView& sim) {
  std::vector<Pose> poses(sim.slot_count());
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) poses[slot] = view_pose(sim, slot);
  return poses;
}

}  // namespace fpssim
