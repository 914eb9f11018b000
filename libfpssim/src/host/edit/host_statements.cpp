
#include "host/edit/host_statements.hpp"

#include "compiler/scenario/logic/expressions.hpp"
#include "compiler/scenario/logic/logic_room.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"
#include "host/edit/refusals.hpp"
#include "host/edit/workspace.hpp"
#include "runtime/sim/triggers/statements.hpp"

namespace fpssim {
namespace {

void check_evaluation(const Evaluation& done) {
  const Model& model = done.sim.model;
  switch (done.failure) {
    case Refusal::absent: throw Error("somebody or something that it names is not in the game");
    case Refusal::not_alive: throw Error("the actor is not alive");
    case Refusal::division_by_zero: throw Error("it divides by zero");
    case Refusal::out_of_range:
      throw Error("a number is out of range, or is not whole where it must be");
    case Refusal::not_applicable:
      throw Error(
          "that does not apply to this actor, object or game, such as an order to an actor with no "
          "brain");
    case Refusal::name_taken: throw Error("another actor already has that name");
    case Refusal::clashing_keys:
      throw Error("that value clashes with another of the actor's parameters");
    case Refusal::copies_full: throw Error(R"(all of its "copies" are in use)", Fault::capacity);
    case Refusal::projectiles_full:
      throw Error("capacity.projectiles (" + std::to_string(model.capacity.projectiles) +
                      ") is too small for this",
                  Fault::capacity);
    default: check_refusal(model, done.failure, "it");
  }
}

template <class Work>
auto about_source(const std::string& source, Work work) {
  constexpr size_t longest_shown = 120;
  try {
    return work();
  } catch (const Error& error) {
    throw Error((source.size() <= longest_shown ? printable(source) : in_quotes(source)) + ": " +
                    error.what(),
                error.fault());
  }
}

}  // namespace

void run_as_edit(const Sim& sim, const std::string& source) {
  about_source(source, [&] {
    Storage storage;
    const Expression statement =
        compile_statement(source, {scenario_of(sim), storage, nullptr, &sim});
    const auto run = [&] {
      Evaluation evaluation{sim, {}, FPS_NO_TEAM, name_key(source)};
      run_statement(sim, evaluation, statement);
      check_evaluation(evaluation);
    };
    if (pending_events_of(statement) == 0) return run();
    undone_if_it_throws(sim, [&] {
      run();
      if (sim.state.rows<PendingEvent>().back().kind == 0) return;
      throw Error("capacity.pending_events (" + std::to_string(sim.model.capacity.pending_events) +
                      ") is full until the next tick",
                  Fault::capacity);
    });
  });
}

double evaluate(const SimView& sim, const std::string& source) {
  return about_source(source, [&] {
    Storage storage;
    const Expression expression =
        compile_expression(source, {scenario_of(sim), storage, nullptr, &sim});
    Evaluation evaluation{sim, {}, FPS_NO_TEAM, name_key(source)};
    const double value = evaluation.number(expression);
    check_evaluation(evaluation);
    return value;
  });
}

}  // namespace fpssim
