#include "host/record/state/actor_state.hpp"

#include "compiler/support/bytes.hpp"
#include "host/edit/workspace.hpp"
#include "host/io/word_coding.hpp"
#include "host/record/state/state_check.hpp"
#include "runtime/sim/ai/brains.hpp"
#include "runtime/sim/tick.hpp"

namespace fpssim {
namespace {

// The overrides and the rows follow it.
struct ActorStateHeader {
  uint64_t scenario;
  uint64_t seed;
  uint32_t tick;
  uint32_t level;
  uint32_t slot;
  uint32_t with_objects;
  uint32_t overrides;
  uint32_t reserved;
};

struct RowRun {
  size_t section;
  size_t offset;  // in a state
  size_t bytes;
};

template <class Row>
RowRun run_of(const Model& model, uint32_t first, uint32_t count) {
  static_assert(sizeof(Row) % 4 == 0);
  return {section_of<Row>(), model.layout.of<Row>().offset + first * sizeof(Row),
          count * sizeof(Row)};
}

template <class Row>
RowRun all_rows(const Model& model) {
  return run_of<Row>(model, 0, model.layout.of<Row>().rows);
}

template <class Row>
RowRun own_rows(const Model& model, uint32_t slot) {
  const uint32_t width = model.layout.of<Row>().width;
  return run_of<Row>(model, slot * width, width);
}

// Not its brain or its senses, which depend on everybody else.
template <class Visit>
void for_each_run(const Model& model, uint32_t slot, bool with_objects, Visit visit) {
  const auto listed = static_cast<uint32_t>(model.actors.size());
  if (slot >= listed) visit(run_of<Name>(model, slot - listed, 1));
  for (const auto rows :
       {own_rows<Actor>, own_rows<Start>, own_rows<Weapon>, own_rows<SpareAmmo>, own_rows<PowerUp>,
        own_rows<Presence>, own_rows<Breath>, own_rows<Animation>, own_rows<ActorVariable>})
    visit(rows(model, slot));
  visit(all_rows<Round>(model));
  if (!with_objects) return;
  for (const auto rows :
       {all_rows<Prop>, all_rows<Platform>, all_rows<Zone>, all_rows<ObjectSwitch>})
    visit(rows(model));
}

void clear_derived_fields(const RowRun& run, std::byte* rows) {
  const SectionTable& table = state_table()[run.section];
  for (size_t row = 0; row < run.bytes; row += table.row_bytes) {
    for (const Field& field : table.fields) {
      if (field.derived) std::memset(rows + row + field.offset, 0, field.bytes());
    }
  }
}

bool concerns(const Override& change, uint32_t slot) {
  return change.slot == slot || !change.is_an_actors();
}

ActorStateHeader take_header(std::string_view& bytes, const Sim& sim) {
  ActorStateHeader header{};
  take_words(bytes, std::as_writable_bytes(std::span(&header, 1)));
  if (header.scenario != scenario_of(sim).layout_key || header.slot >= sim.slot_count())
    throw Error("it is not of this scenario and this version of fpssim");
  if (header.level != sim.game().level) {
    throw Error("it is of level " + std::to_string(header.level) +
                "; reset the world to that level first");
  }
  return header;
}

void take_overrides(std::string_view& bytes, const State& state, const ActorStateHeader& header) {
  const RowList<Override> list{state.rows<Override>(), state.game().override_count};
  list.remove_if([&](const Override& change) { return concerns(change, header.slot); });
  if (header.overrides > list.spare()) throw Error("capacity.overrides has no room for it");
  for (uint32_t i = 0; i < header.overrides; ++i) {
    Override& change = list.push({});
    take_words(bytes, std::as_writable_bytes(std::span(&change, 1)));
    if (!concerns(change, header.slot)) throw Error("it changes another actor");
  }
}

void take_rows(std::string_view bytes, const Sim& sim, const ActorStateHeader& header) {
  for_each_run(sim.model, header.slot, header.with_objects != 0, [&](const RowRun& run) {
    const std::span<std::byte> rows(sim.writable().data() + run.offset, run.bytes);
    std::ranges::fill(rows, std::byte{});
    take_words(bytes, rows);
    clear_derived_fields(run, rows.data());
  });
  if (!bytes.empty()) throw Error("there are stray bytes after its end");
}

uint32_t load_or_throw(const Sim& sim, std::string_view bytes) {
  const ActorStateHeader header = take_header(bytes, sim);
  const State state = sim.writable();
  const Actor& actor = sim.actor(header.slot);
  const std::array before{actor.id, actor.archetype, actor.spawner};
  take_overrides(bytes, state, header);
  take_rows(bytes, sim, header);
  if (actor.id == 0) throw Error("it holds no actor");
  for (uint32_t slot = 0; slot < sim.slot_count(); ++slot) {
    if (slot != header.slot && sim.actor(slot).id == actor.id)
      throw Error("this world has spawned another actor with its id");
  }
  Game& game = state.game();
  game.tick = header.tick;
  game.seed = header.seed;
  game.last_id = std::max(game.last_id, actor.id);
  check_actors_and_find_profiles(scenario_of(sim), state);
  if (before != std::array{actor.id, actor.archetype, actor.spawner}) start_brain(sim, header.slot);
  check_the_rest(scenario_of(sim), state);
  load_scratch(sim);
  return actor.id;
}

}  // namespace

std::string encode_actor_state(const SimView& sim, uint32_t slot, bool with_objects) {
  std::string overrides;
  ActorStateHeader header{
      scenario_of(sim).layout_key, sim.game().seed, sim.now(), sim.game().level, slot,
      with_objects ? 1U : 0U};
  for (const Override& change : sim.state.overrides()) {
    if (!concerns(change, slot)) continue;
    append_words(overrides, std::as_bytes(std::span(&change, 1)));
    ++header.overrides;
  }
  std::string bytes;
  append_words(bytes, std::as_bytes(std::span(&header, 1)));
  bytes += overrides;
  std::vector<std::byte> rows;
  for_each_run(sim.model, slot, with_objects, [&](const RowRun& run) {
    rows.assign(sim.state.data() + run.offset, sim.state.data() + run.offset + run.bytes);
    clear_derived_fields(run, rows.data());
    append_words(bytes, rows);
  });
  return bytes;
}

uint32_t load_actor_state(const Sim& sim, std::string_view bytes) {
  uint32_t id = 0;
  with_error_context("the actor's state", Fault::input,
                     [&] { undone_if_it_throws(sim, [&] { id = load_or_throw(sim, bytes); }); });
  return id;
}

void predict_actor(const Sim& sim, const ActorInput& given) {
  const State kept(sim.model.layout, sim.scratch.spare_state.data());
  kept.copy_from(sim.state.data());
  tick_alone(sim, given);
  const auto keep = [&](const RowRun& run) {
    std::memcpy(kept.data() + run.offset, sim.state.data() + run.offset, run.bytes);
  };
  for_each_run(sim.model, given.slot, false, keep);
  keep(all_rows<Platform>(sim.model));
  keep(all_rows<Override>(sim.model));
  kept.game().override_count = sim.game().override_count;
  kept.game().tick = sim.now();
  sim.writable().copy_from(kept.data());
  load_scratch(sim);
}

}  // namespace fpssim
