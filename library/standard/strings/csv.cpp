#include "library/standard/strings/csv.h"

#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace {

std::string_view without_line_ending(std::string_view line) {
    if (line.ends_with("\r\n")) return line.substr(0, line.size() - 2);
    if (line.ends_with('\n') || line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

class RecordParser {
public:
    RecordParser(std::string_view line, const CsvDialect& dialect, const CsvLineSource& next_line)
        : dialect_(dialect), next_line_(next_line) {
        start_line(line);
    }

    ArrayRef parse() {
        if (rest_.empty()) return Array::list_of({Value()});
        ArrayRef fields = Array::make(4);
        do {
            fields->append(skip_opening_enclosure() ? read_enclosed()
                                                    : String::make(without_line_ending(read_plain())));
        } while (skip(dialect_.separator));
        return fields;
    }

private:
    void start_line(std::string_view line) {
        rest_ = without_line_ending(line);
        line_ending_ = line.substr(rest_.size());
    }

    bool skip(char expected) {
        if (!rest_.starts_with(expected)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::string_view take(size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    // Whitespace counts as part of a field unless an enclosure follows it.
    bool skip_opening_enclosure() {
        size_t at = 0;
        while (at < rest_.size() && rest_[at] != dialect_.separator && is_space(rest_[at])) {
            ++at;
        }
        if (at < rest_.size() && rest_[at] == dialect_.enclosure) rest_.remove_prefix(at);
        return skip(dialect_.enclosure);
    }

    std::string_view read_plain() { return take(rest_.find(dialect_.separator)); }

    // False if the line ends before the closing enclosure.
    bool read_to_closing_enclosure(StringBuilder& field) {
        while (true) {
            size_t at = 0;
            while (at < rest_.size() && rest_[at] != dialect_.enclosure) {
                at += rest_[at] == dialect_.escape ? 2 : 1; // An escape stays in the field.
            }
            field << take(at);
            if (!skip(dialect_.enclosure)) return false;
            if (!skip(dialect_.enclosure)) return true;
            field << dialect_.enclosure;
        }
    }

    StringRef read_enclosed() {
        StringBuilder field;
        while (!read_to_closing_enclosure(field)) {
            field << line_ending_;
            StringRef line = next_line_ ? next_line_() : nullptr;
            if (!line) break;
            current_line_ = std::move(line);
            start_line(*current_line_);
        }
        field << read_plain();
        return field.take();
    }

    const CsvDialect& dialect_;
    const CsvLineSource& next_line_;
    StringRef current_line_; // Owns any line but the first.
    std::string_view rest_;
    std::string_view line_ending_;
};

void write_enclosed(StringBuilder& out, std::string_view field, const CsvDialect& dialect) {
    out << dialect.enclosure;
    bool is_escaped = false;
    for (char byte : field) {
        const bool is_escape = byte == dialect.escape;
        if (byte == dialect.enclosure && !is_escape && !is_escaped) out << byte;
        is_escaped = is_escape;
        out << byte;
    }
    out << dialect.enclosure;
}

ArrayRef str_getcsv(Frame& frame, std::string_view line, std::string_view separator,
                    std::string_view enclosure, std::string_view escape) {
    return parse_csv_record(line, csv_dialect(frame, 2, separator, enclosure, escape));
}

constexpr Builtin kCsvFunctions[] = {
    builtin<str_getcsv>(R"(str_getcsv(string $string, string $separator = ",", string $enclosure = "\"", )"
                        R"(string $escape = "\\"): array)"),
};

} // namespace

CsvDialect checked_csv_dialect(uint32_t separator_number, std::string_view separator,
                               std::string_view enclosure, std::string_view escape) {
    if (separator.size() != 1) throw_argument_value_error(separator_number, "must be a single character");
    if (enclosure.size() != 1) throw_argument_value_error(separator_number + 1, "must be a single character");
    if (escape.size() > 1)
        throw_argument_value_error(separator_number + 2, "must be empty or a single character");
    return {separator.front(), enclosure.front(),
            escape.empty() ? std::nullopt : std::optional(escape.front())};
}

CsvDialect csv_dialect(const Frame& call, uint32_t separator_number, std::string_view separator,
                       std::string_view enclosure, std::string_view escape) {
    const CsvDialect dialect = checked_csv_dialect(separator_number, separator, enclosure, escape);
    if (call.argument_count < separator_number + 2) {
        deprecated("{}(): the $escape parameter must be provided as its default value will change",
                   running_function_name());
        check_pending();
    }
    return dialect;
}

ArrayRef parse_csv_record(std::string_view line, const CsvDialect& dialect, const CsvLineSource& next_line) {
    return RecordParser(line, dialect, next_line).parse();
}

StringRef format_csv_record(const Array& fields, const CsvDialect& dialect, std::string_view line_ending) {
    ByteSet needs_enclosing(" \t\r\n");
    needs_enclosing.add(dialect.separator);
    needs_enclosing.add(dialect.enclosure);
    if (dialect.escape) needs_enclosing.add(*dialect.escape);
    StringBuilder out;
    size_t written = 0;
    for (const Array::Entry& entry : fields) {
        if (written++ > 0) out << dialect.separator;
        const StringRef field = to_string(entry.value);
        if (needs_enclosing.next_member(*field) < field->size()) {
            write_enclosed(out, *field, dialect);
        } else {
            out << *field;
        }
    }
    out << line_ending;
    return out.take();
}

void add_csv_functions(Library& library) {
    library.add(kStringsArea, kCsvFunctions);
}

} // namespace calf
