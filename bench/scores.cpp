#include "scores.hpp"

#include <fpssim/fpssim.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>
#include <optional>

#include "compiler/support/error.hpp"

namespace fpssim::bench {
namespace {

// Google Benchmark's filter may have left it out.
bool was_timed(const Contest& contest) { return !contest.contenders[0].nanoseconds.empty(); }

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// Against the peer's fastest way.
std::optional<double> ratio_of(const Contest& contest) {
  std::optional<double> least;
  for (const Contender& peer : std::span(contest.contenders).subspan(1)) {
    std::vector<double> ratios = peer.nanoseconds;
    for (size_t round = 0; round < ratios.size(); ++round)
      ratios[round] /= contest.contenders[0].nanoseconds[round];
    least = std::min(median(ratios), least.value_or(median(ratios)));
  }
  return least;
}

void print_row(const Contest& contest, const Contender& contender) {
  std::printf("%-6s %-22s %-18s %9.0f ", contest.work.c_str(), contest.subject.c_str(),
              contender.name.c_str(), median(contender.nanoseconds));
  const std::optional<double> ratio = ratio_of(contest);
  if (ratio && &contender == contest.contenders.data()) {
    std::printf("%7.2f", *ratio);
  } else {
    std::printf("%7s", "");
  }
  std::printf("  %.0f %s\n", contender.evidence, contest.evidence_unit.c_str());
}

nlohmann::ordered_json to_json(const Contest& contest) {
  nlohmann::ordered_json result{{"work", contest.work},
                                {"subject", contest.subject},
                                {"clock", contest.wall_clock ? "wall" : "cpu"},
                                {"evidence_unit", contest.evidence_unit},
                                {"ratio", nullptr}};
  if (const std::optional<double> ratio = ratio_of(contest)) result["ratio"] = *ratio;
  for (const Contender& contender : contest.contenders) {
    result["contenders"].push_back({{"name", contender.name},
                                    {"nanoseconds", median(contender.nanoseconds)},
                                    {"evidence", contender.evidence}});
  }
  return result;
}

}  // namespace

void print_table(std::span<const Contest> contests) {
  std::printf("\n%-6s %-22s %-18s %9s %7s  %s\n", "work", "on", "by", "ns each", "ratio", "done");
  for (const Contest& contest : contests) {
    if (!was_timed(contest)) continue;
    for (const Contender& contender : contest.contenders) print_row(contest, contender);
  }
}

void write_json(std::span<const Contest> contests, const std::string& path) {
  nlohmann::ordered_json report{{"version", fps_version()},
                                {"results", nlohmann::ordered_json::array()}};
  for (const Contest& contest : contests) {
    if (was_timed(contest)) report["results"].push_back(to_json(contest));
  }
  std::ofstream file(path);
  if (!(file << report.dump(2) << std::endl)) throw Error(path + ": cannot be written");
}

}  // namespace fpssim::bench
