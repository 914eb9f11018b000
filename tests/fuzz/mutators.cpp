// Changes that keep a file well formed, so that the fuzzer gets past checksums and syntax.
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "compiler/scenario/reference.hpp"
#include "compiler/support/bytes.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/json.hpp"
#include "host/io/container.hpp"
#include "runtime/math/random.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own name
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace fpssim::testing {
namespace {

constexpr std::array edge_numbers{0.0,    1.0,     -1.0, 2.0,  3.0,    0.5,   0.02,
                                  0.001,  1e-9,    7.0,  45.0, 89.0,   256.0, 999.0,
                                  9999.0, 65535.0, 1e6,  1e9,  -9999.0};

template <class Items>
auto& any_of(Items& items, Random& random) {
  return items[random.below(static_cast<uint32_t>(items.size()))];
}

void scramble_bytes(std::string& bytes, size_t room) {
  const size_t size = bytes.size();
  bytes.resize(size + room + 1);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(bytes.data()), size, size + room + 1));
}

void list_values(Json& value, std::vector<Json*>& all) {
  all.push_back(&value);
  if (!value.is_structured()) return;
  for (Json& inner : value) list_values(inner, all);
}

// Gives some group of parameters one of its keys, at an end of its range.
void add_parameter(const std::vector<Json*>& all, Random& random) {
  static const Json rows = Json::parse(describe_parameters());
  const Json& row = any_of(rows, random);
  const std::string group = row["group"];
  const std::string name = group.substr(group.rfind('.') + 1);
  Json value = row.contains("choices")    ? any_of(row["choices"], random)
               : row["type"] == "boolean" ? Json(random.below(2) == 0)
               : random.below(2) == 0     ? row.value(random.below(2) == 0 ? "min" : "max", Json())
                                          : Json(any_of(edge_numbers, random));
  if (row["type"] == "vector") value = {value, any_of(edge_numbers, random), 1};
  for (size_t tries = 0; tries < 4 * all.size(); ++tries) {
    Json& owner = *any_of(all, random);
    if (!owner.is_object() || !(owner.contains(name) || owner.contains("archetype"))) continue;
    Json& inner = owner[name];
    Json& target = inner.is_array() && !inner.empty() ? any_of(inner, random) : inner;
    if (target.is_object() || target.is_null()) target[row["name"].get<std::string>()] = value;
    return;
  }
}

bool change_json(std::string& text, Random& random) {
  Json document = Json::parse(text, nullptr, false, true);
  if (!document.is_object()) return false;
  std::vector<Json*> all;
  list_values(document, all);
  Json& chosen = *any_of(all, random);
  const uint32_t way = random.below(8);
  if (way < 3) {
    add_parameter(all, random);
  } else if (chosen.is_number() && way < 7) {
    const double edge = any_of(edge_numbers, random);
    chosen = way == 3 ? chosen.get<double>() + edge : edge;
  } else if (chosen.is_array() && !chosen.empty() && way < 6) {
    chosen.push_back(Json(any_of(chosen, random)));
  } else if (chosen.is_structured() && !chosen.empty() && way < 7) {
    chosen.erase(std::next(chosen.begin(), random.below(static_cast<uint32_t>(chosen.size()))));
  } else {
    chosen = Json(*any_of(all, random));
  }
  text = document.dump(-1, ' ', false, Json::error_handler_t::replace);
  return true;
}

template <class Number>
void put_edge_number(std::string& bytes, Random& random) {
  const double edge = any_of(edge_numbers, random);
  const auto value = std::is_integral_v<Number> ? static_cast<Number>(static_cast<int64_t>(edge))
                                                : static_cast<Number>(edge);
  const auto count = static_cast<uint32_t>(bytes.size() / sizeof value);
  if (count > 0)
    std::memcpy(bytes.data() + random.below(count) * sizeof value, &value, sizeof value);
}

void change_record(Record& record, Random& random);

void change_values(std::string& bytes, Scalar type, Random& random) {
  if (type == Scalar::u8 && random.below(8) != 0) {
    if (change_json(bytes, random)) return;
    try {
      Record inner = Record::decode(bytes);
      change_record(inner, random);
      bytes = inner.encode();
      return;
    } catch (const Error&) {
      return put_edge_number<uint8_t>(bytes, random);
    }
  }
  if (random.below(2) == 0) {
    const size_t size = bytes.size();
    scramble_bytes(bytes, 16);
    return bytes.resize(random.below(4) != 0 ? size : bytes.size() / size_of(type) * size_of(type));
  }
  if (type == Scalar::f32) return put_edge_number<float>(bytes, random);
  if (type == Scalar::f64) return put_edge_number<double>(bytes, random);
  if (type == Scalar::u16) return put_edge_number<uint16_t>(bytes, random);
  put_edge_number<int32_t>(bytes, random);
}

void change_record(Record& record, Random& random) {
  const std::string encoded = record.encode();
  std::string_view rest = encoded;
  const auto count = take_number<uint32_t>(rest);
  if (count == 0) return;
  for (uint32_t skip = random.below(count);; --skip) {
    const std::string_view name = take_bytes(rest, take_number<uint32_t>(rest));
    const auto type = take_number<Scalar>(rest);
    std::string values(take_bytes(rest, take_number<uint64_t>(rest)));
    if (skip > 0) continue;
    change_values(values, type, random);
    return record.put_raw(name, type, std::move(values));
  }
}

bool change_stored_file(std::string& file, Random& random) {
  const std::optional<FileKind> kind = file_kind(file);
  if (!kind) return false;
  try {
    const ChunkReader reader(*kind, file);
    std::vector<Chunk> chunks;
    for (uint64_t at = ChunkReader::first_offset(); auto chunk = reader.chunk_at(at);
         at = chunks.back().end)
      chunks.push_back(std::move(*chunk));
    if (chunks.empty()) return false;
    change_record(any_of(chunks, random).record, random);
    file = encode_header(*kind);
    for (const Chunk& chunk : chunks) file += encode_chunk(chunk.tag, chunk.record, file.size());
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace
}  // namespace fpssim::testing

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own name
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  using namespace fpssim::testing;
  fpssim::Random random(seed);
  std::string file(data, data + size);
  const bool changed =
      random.below(8) != 0 && (change_stored_file(file, random) || change_json(file, random));
  if (!changed || file.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
  std::copy(file.begin(), file.end(), data);
  return file.size();
}
