#include "library/spl/files/file_object.h"

#include <cstdio>

#include "library/core/borrowed_functions.h"
#include "library/standard/files/opening.h"
#include "runtime/errors/thrown_warnings.h"
#include "runtime/limits/interrupts.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {
namespace {

StringRef without_new_line(const String& line) {
    const std::string_view text = line;
    const size_t ending = text.ends_with("\r\n") ? 2 : text.ends_with('\n') ? 1 : 0;
    return line.slice(text.substr(0, text.size() - ending));
}

} // namespace

void FileObject::open_stream(const StringRef& path, const String& mode, bool use_include_path,
                             files::Context context) {
    if (stream_) throw_error("Cannot call constructor twice");
    const WarningsThrown thrown("RuntimeException");
    if (borrow("is_dir", {path}).is_true())
        throw_new("LogicException", "Cannot use SplFileObject with directories");
    Ref<files::Stream> opened =
        files::open_stream(files::Path(path->c_str()), mode, use_include_path, context);
    check_pending();
    if (!opened) throw_new("RuntimeException", fmt::format("Cannot open file '{}'", *path));
    stream_ = std::move(opened);
    mode_ = mode;
    set_pathname(*path);
    if (use_include_path) directory_ = directory_of(stream_->origin().uri);
}

Value FileObject::real_path() const {
    return stream_ ? borrow("realpath", {stream_->origin().uri}) : FileInfo::real_path();
}

Ref<files::Stream> FileObject::stream() const {
    if (!stream_) throw_uninitialized();
    return stream_;
}

void FileObject::check_method_call() {
    if (!stream_) throw_bad_state();
}

void FileObject::throw_unreadable() const {
    throw_new("RuntimeException", fmt::format("Cannot read from file {}", *pathname()));
}

void FileObject::forget_line() {
    line_ = nullptr;
    record_ = nullptr;
}

bool FileObject::load_line(Ending ending) {
    check_interrupt();
    const Ref<files::Stream> source = stream();
    forget_line();
    if (source->at_end()) return false;
    const StringRef line =
        source->read_line(max_line_length_ > 0 ? max_line_length_ : files::Stream::kNoLimit);
    check_pending();
    if (!line) {
        line_ = String::empty();
    } else {
        line_ = ending == Ending::AsFlagsSay && has(kDropNewLine) ? without_new_line(*line) : line;
    }
    return true;
}

// A line that is loaded counts as passed once another takes its place.
bool FileObject::load_next_line(Ending ending) {
    const bool had_line = static_cast<bool>(line_);
    if (!load_line(ending)) return false;
    if (had_line) ++line_number_;
    return true;
}

bool FileObject::is_blank_record() const {
    return (has(kReadCsv) && has(kDropNewLine) ? without_new_line(*line_) : line_)->is_empty();
}

bool FileObject::load_record(const CsvDialect& record_dialect) {
    do {
        if (!load_next_line(Ending::Keep)) return false;
    } while (has(kSkipEmpty) && is_blank_record());
    const StringRef first_line = line_;
    record_ = parse_csv_record(*first_line, record_dialect, [this] { return stream()->read_line(); });
    return true;
}

bool FileObject::load_from_subclass(const Function& get_current_line) {
    forget_line();
    if (stream()->at_end()) return false;
    const Value line = bound_method(object(), get_current_line)();
    if (!line.is_string()) {
        throw_type_error("{}::getCurrentLine(): Return value must be of type string, {} returned",
                         object().cls().display_name(), type_name(line));
    }
    if (line_ || record_) ++line_number_;
    record_ = nullptr;
    line_ = line.as_string();
    return true;
}

bool FileObject::load_element() {
    if (has(kReadCsv)) return load_record(CsvDialect(dialect));
    const Function* get_current_line = object().cls().find_method("getcurrentline");
    return is_overridden(get_current_line) ? load_from_subclass(*get_current_line)
                                           : load_next_line(Ending::AsFlagsSay);
}

bool FileObject::load_wanted_element() {
    while (load_element()) {
        if (!has(kSkipEmpty) || !line_ || !line_->is_empty()) return true;
        forget_line();
    }
    return false;
}

void FileObject::rewind() {
    if (!stream()->seek(0, SEEK_SET))
        throw_new("RuntimeException", fmt::format("Cannot rewind file {}", *pathname()));
    forget_line();
    line_number_ = 0;
    if (has(kReadAhead)) load_wanted_element();
}

bool FileObject::valid() const {
    if (has(kReadAhead)) return line_ || record_;
    return stream_ && !stream()->at_end();
}

Value FileObject::current() {
    if (!line_ && !record_) load_wanted_element();
    if (record_ && (has(kReadCsv) || !line_)) return record_;
    return line_ ? Value(line_) : Value(false);
}

void FileObject::next() {
    if (!stream_) throw_uninitialized();
    forget_line();
    if (has(kReadAhead)) load_wanted_element();
    ++line_number_;
}

void FileObject::seek(int64_t line) {
    if (line < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    rewind();
    for (int64_t passed = 0; passed < line; ++passed) {
        if (!load_wanted_element()) return;
    }
    if (line > 0 && !has(kReadAhead)) next();
}

StringRef FileObject::take_line() {
    if (!load_line(Ending::AsFlagsSay)) throw_unreadable();
    ++line_number_;
    return line_;
}

StringRef FileObject::read_line_or_throw() {
    if (!load_next_line(Ending::AsFlagsSay)) throw_unreadable();
    return line_;
}

StringRef FileObject::text() {
    if (!line_) load_wanted_element();
    if (!line_) throw_unreadable();
    return line_;
}

Value FileObject::take_character() {
    forget_line();
    const StringRef character = stream()->read(1);
    if (!character || character->is_empty()) return false;
    if (character->view() == "\n") ++line_number_;
    return character;
}

Value FileObject::take_record(const CsvDialect& record_dialect) {
    return load_record(record_dialect) ? Value(record_) : Value(false);
}

void FileObject::set_max_line_length(int64_t length) {
    if (length < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    max_line_length_ = length;
}

void FileObject::describe_more(Array& fields) const {
    if (!mode_) return;
    add_field(fields, "SplFileObject", "openMode", mode_);
    add_field(fields, "SplFileObject", "delimiter", String::character(dialect.separator));
    add_field(fields, "SplFileObject", "enclosure", String::character(dialect.enclosure));
}

} // namespace calf::spl
