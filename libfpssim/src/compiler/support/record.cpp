// Stored as a u32 count of fields, and for each: a u32 name length, the name, a u8 Scalar, a u64
// length in bytes, and the values.
#include "compiler/support/record.hpp"

#include "compiler/support/bytes.hpp"
#include "compiler/support/error.hpp"
#include "compiler/support/text.hpp"

namespace fpssim {
namespace {

// An entry takes far more room in memory than an empty field does in a file.
constexpr uint32_t max_fields = 1U << 20U;

[[noreturn]] void refuse_field(std::string_view name, const char* problem) {
  throw Error("the data is damaged: the field " + in_quotes(name) + " " + problem);
}

}  // namespace

Record Record::decode(std::string_view bytes) {
  const auto count = take_number<uint32_t>(bytes);
  if (count > max_fields) throw Error("the data is damaged: it has too many fields");
  Record record;
  for (uint32_t i = 0; i < count; ++i) {
    const std::string_view name = take_bytes(bytes, take_number<uint32_t>(bytes));
    // A type from a later release is kept: it matters only to a reader that asks for the field.
    const auto type = take_number<Scalar>(bytes);
    const std::string_view values = take_bytes(bytes, take_number<uint64_t>(bytes));
    if (record.has(name)) refuse_field(name, "is repeated");
    record.put_raw(name, type, std::string(values));
  }
  if (!bytes.empty()) throw Error("the data is damaged: bytes follow its last field");
  return record;
}

std::string Record::encode() const {
  std::string bytes;
  append_number(bytes, static_cast<uint32_t>(entries_.size()));
  for (const auto& [name, entry] : entries_) {
    append_number(bytes, static_cast<uint32_t>(name.size()));
    bytes += name;
    append_number(bytes, entry.type);
    append_number(bytes, uint64_t{entry.bytes.size()});
    bytes += entry.bytes;
  }
  return bytes;
}

void Record::put_raw(std::string_view name, Scalar type, std::string bytes) {
  const bool known = type >= Scalar::u8 && type <= Scalar::f64;
  if (known && bytes.size() % size_of(type) != 0) refuse_field(name, "ends inside a value");
  entries_.insert_or_assign(std::string(name), Entry{type, std::move(bytes)});
}

std::string_view Record::raw(std::string_view name, Scalar type) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) return {};
  if (found->second.type != type) refuse_field(name, "has the wrong type");
  return found->second.bytes;
}

void Record::put_names(std::string_view name, const std::vector<std::string>& names) {
  std::string lines;
  for (const std::string& line : names) lines += line + '\n';
  put_bytes(name, lines);
}

std::vector<std::string> Record::names(std::string_view name) const {
  std::vector<std::string> lines;
  for (std::string_view rest = bytes(name); !rest.empty(); take_bytes(rest, 1)) {
    if (rest[0] == '\n' || lines.size() == max_fields * 16)
      refuse_field(name, "is no list of names");
    lines.emplace_back(take_bytes(rest, rest.find('\n')));
  }
  return lines;
}

bool Record::has(std::string_view name) const { return entries_.contains(name); }

}  // namespace fpssim
