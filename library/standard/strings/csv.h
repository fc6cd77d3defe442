#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "runtime/model/frame.h"
#include "runtime/values/array.h"

namespace calf {

struct CsvDialect {
    char separator = ',';
    char enclosure = '"';
    std::optional<char> escape = '\\';
};

// Checks these three arguments of the running built-in, which follow each other in this order.
CsvDialect checked_csv_dialect(uint32_t separator_number, std::string_view separator,
                               std::string_view enclosure, std::string_view escape);
// The same, with a deprecation if the call leaves out the last of them.
CsvDialect csv_dialect(const Frame& call, uint32_t separator_number, std::string_view separator,
                       std::string_view enclosure, std::string_view escape);

// Gives the next line of the input with its line ending, or null at the end.
using CsvLineSource = std::function<StringRef()>;

// The fields of the record that starts on `line`, which may still have its line ending. `next_line` is asked
// when an enclosed field runs past the end of a line. A blank line gives [null].
ArrayRef parse_csv_record(std::string_view line, const CsvDialect& dialect,
                          const CsvLineSource& next_line = {});

// The line that fputcsv() writes.
StringRef format_csv_record(const Array& fields, const CsvDialect& dialect, std::string_view line_ending);

} // namespace calf
