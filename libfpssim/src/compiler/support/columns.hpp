// Rows of plain structs as the columns of a record.
#pragma once

#include "compiler/support/record.hpp"
#include "runtime/schema/field.hpp"

namespace fpssim {

// As table.field.
std::string column_name(const RowTable& table, std::string_view field);
// Stores each field as a column. Columns of zeros are left out.
void put_rows(Record& record, const RowTable& table, const void* rows, size_t count);
// Checks that every column has this many rows.
size_t count_rows(const Record& record, const RowTable& table);
// Fills rows that are zero, and refuses a number that is not finite.
void get_rows(const Record& record, const RowTable& table, void* rows, size_t count);

template <class Row>
void put_rows(Record& record, const RowTable& table, const std::vector<Row>& rows) {
  put_rows(record, table, rows.data(), rows.size());
}

template <class Row>
std::vector<Row> get_rows(const Record& record, const RowTable& table) {
  std::vector<Row> rows(count_rows(record, table));
  get_rows(record, table, rows.data(), rows.size());
  return rows;
}

}  // namespace fpssim
