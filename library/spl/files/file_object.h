#pragma once

#include <cstdint>
#include <optional>

#include "library/spl/files/file_info.h"
#include "library/standard/files/stream.h"
#include "library/standard/strings/csv.h"

namespace calf::spl {

// The state of an SplFileObject: a stream, and the line or CSV record that was last read from it.
class FileObject final : public FileInfo {
public:
    FileObject() = default;
    FileObject(const FileObject&) = delete;

    void open_stream(const StringRef& path, const String& mode, bool use_include_path,
                     files::Context context);
    void forget_directory() { directory_ = String::empty(); }
    // Throws if there is none.
    Ref<files::Stream> stream() const;

    void rewind();
    bool valid() const;
    Value current();
    int64_t key() const { return line_number_; }
    void next();
    void seek(int64_t line);

    // These three throw at the end of the file.
    StringRef take_line();
    StringRef read_line_or_throw();
    StringRef text();
    Value take_character();
    // False at the end of the file.
    Value take_record(const CsvDialect& record_dialect);
    void forget_line();

    int64_t flags() const { return flags_ & kAllFlags; }
    void set_flags(int64_t flags) { flags_ = flags; }
    int64_t max_line_length() const { return max_line_length_; }
    void set_max_line_length(int64_t length);

    Value real_path() const override;
    void visit_children(ChildVisitor& visitor) override { visitor.visit(stream_); }
    void check_method_call() override;

    CsvDialect dialect;
    bool has_chosen_escape = false;

private:
    enum Flag : int64_t { kDropNewLine = 1, kReadAhead = 2, kSkipEmpty = 4, kReadCsv = 8, kAllFlags = 15 };
    enum class Ending : uint8_t { AsFlagsSay, Keep };

    bool has(Flag flag) const { return (flags_ & flag) != 0; }
    [[noreturn]] void throw_unreadable() const;
    bool is_blank_record() const;

    // Each of these is false at the end of the file.
    bool load_line(Ending ending);
    bool load_next_line(Ending ending);
    bool load_record(const CsvDialect& record_dialect);
    bool load_from_subclass(const Function& get_current_line);
    bool load_element();
    bool load_wanted_element();

    void describe_more(Array& fields) const override;

    Ref<files::Stream> stream_;
    StringRef mode_;
    StringRef line_;  // Null if none is loaded.
    ArrayRef record_; // The fields that start on that line, if it was read as CSV.
    int64_t line_number_ = 0;
    int64_t flags_ = 0;
    int64_t max_line_length_ = 0; // 0 for any.
};

} // namespace calf::spl
