#include "compiler/support/columns.hpp"

#include <algorithm>

#include "compiler/support/error.hpp"

namespace fpssim {
namespace {

template <class Real>
bool all_finite(std::string_view column) {
  for (size_t i = 0; i < column.size(); i += sizeof(Real)) {
    Real value;
    std::memcpy(&value, column.data() + i, sizeof value);
    if (!std::isfinite(value)) return false;
  }
  return true;
}

}  // namespace

std::string column_name(const RowTable& table, std::string_view field) {
  return std::string(table.name) + "." + std::string(field);
}

void put_rows(Record& record, const RowTable& table, const void* rows, size_t count) {
  bool stored_any = false;
  for (const Field& field : table.fields) {
    if (field.derived || count == 0) continue;
    const size_t bytes = field.bytes();
    std::string column(bytes * count, '\0');
    const char* source = static_cast<const char*>(rows) + field.offset;
    for (size_t i = 0; i < count; ++i) {
      std::memcpy(column.data() + i * bytes, source + i * table.row_bytes, bytes);
    }
    // The first column is always there, to give the number of rows.
    if (stored_any && column.find_first_not_of('\0') == std::string::npos) continue;
    record.put_raw(column_name(table, field.name), field.type, std::move(column));
    stored_any = true;
  }
}

size_t count_rows(const Record& record, const RowTable& table) {
  size_t count = 0;
  for (const Field& field : table.fields) {
    const size_t size = record.raw(column_name(table, field.name), field.type).size();
    if (size == 0) continue;
    if (count == 0) count = size / field.bytes();
    if (size != count * field.bytes()) {
      throw Error("the column " + column_name(table, field.name) + " has the wrong length");
    }
  }
  if (uint64_t{count} * table.row_bytes > (1U << 30U)) {
    throw Error("the table " + std::string(table.name) + " is larger than the limit of 1 GiB");
  }
  return count;
}

void get_rows(const Record& record, const RowTable& table, void* rows, size_t count) {
  for (const Field& field : table.fields) {
    const std::string name = column_name(table, field.name);
    const std::string_view column = field.derived ? "" : record.raw(name, field.type);
    if ((field.type == Scalar::f32 && !all_finite<float>(column)) ||
        (field.type == Scalar::f64 && !all_finite<double>(column))) {
      throw Error("the column " + name + " holds a number that is not finite");
    }
    const size_t bytes = field.bytes();
    for (size_t i = 0; i < std::min(count, column.size() / bytes); ++i) {
      std::memcpy(static_cast<char*>(rows) + field.offset + i * table.row_bytes,
                  column.data() + i * bytes, bytes);
    }
  }
}

}  // namespace fpssim
