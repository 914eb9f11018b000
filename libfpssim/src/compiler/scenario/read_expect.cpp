
#include "compiler/scenario/read_expect.hpp"

#include "compiler/scenario/logic/expressions.hpp"
#include "compiler/support/error.hpp"
#include "runtime/schema/parameter_rows.hpp"

namespace fpssim {
namespace {

using namespace rows;

namespace expectation {
struct Group {
  Ticks at;
  Ticks from;
  Ticks by;
  bool always;
  double within;
  int32_t count;
};

constexpr std::array keys{
    duration(FPSSIM_KEY(at), null, "It must hold at this time; by default at the end."),
    duration(FPSSIM_KEY(from), null, "`by`, `always` and counts of events begin at this time."),
    duration(FPSSIM_KEY(by), null, "It must hold on some tick up to this time."),
    flag(FPSSIM_KEY(always), false, "It must hold on every tick, up to `by` if that is given."),
    custom("that", "An expression that must be true, or whose number is compared.", "text"),
    custom("actor", "Whose field or event it is: the name of an actor or an object.", "text"),
    custom("field", "What to compare, such as position.x. With no actor it is the world's.",
           "text"),
    custom("event", "A kind of event to count, in place of a field.", "event_kind"),
    custom("status", "Short for the field `status` and `equals`.", "status"),
    custom("other", "The event's other actor or object.", "text"),
    custom("state", "The state that a `state` event enters.", "text"),
    custom("name", "The signal, reward term or trigger that the event is about.", "text"),
    custom("weapon", "The name of the event's weapon.", "text"),
    custom("part", "The hit zone that was struck.", "'head' | 'torso' | 'legs'"),
    custom("equals", "The value that it must have.", "any"),
    custom("near", "A number or a point that it must be `within` a distance of.",
           "number | list[number]"),
    precise(FPSSIM_KEY(within), null, 0, 1e9, "", "Goes with `near`."),
    custom("at_least", "The least that the field or the count may be.", "number"),
    custom("at_most", "The most.", "number"),
    whole(FPSSIM_KEY(count), null, 0, 1e9, "How many such events; by default at least one."),
};
}  // namespace expectation

namespace test_run {
struct Group {
  Ticks duration;
};

constexpr std::array keys{
    custom("seeds", "A list of seeds, each of which is played; by default [0].", "list[whole]"),
    duration(FPSSIM_KEY(duration), 60, "The longest that each is played for."),
};
}  // namespace test_run

void check_expression(const Node& text, const Scenario& scenario) {
  const std::string source = text.text();
  Storage discarded;
  with_error_context(text.path(), Fault::scenario, [&] {
    return compile_expression(source, {scenario, discarded});
  });
}

}  // namespace

constinit const ParamGroup expect_table{"expect", expectation::keys};
constinit const ParamGroup test_table{"test", test_run::keys};

void check_expectations(const Scenario& scenario) {
  const Node root(*scenario.source.document);
  for (const Node& line : root.items_of("expect")) {
    read_group<expectation::Group>(line, expect_table, 1);
    if (const auto that = line.given("that")) check_expression(*that, scenario);
  }
  read_group<test_run::Group>(root.given("test"), test_table, 1);
}

}  // namespace fpssim
