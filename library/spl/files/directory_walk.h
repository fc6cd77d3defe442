#pragma once

#include <cstdint>
#include <string_view>

#include "library/spl/files/file_info.h"
#include "library/standard/files/stream.h"

namespace calf::spl {

// The state of a DirectoryIterator: a position among the names in a directory, or among the matches of a
// glob:// pattern. As a FileInfo, it stands for the entry at that position.
class DirectoryWalk : public FileInfo {
public:
    enum Flag : int64_t {
        kCurrentAsSelf = 0x10,
        kCurrentAsPathname = 0x20,
        kCurrentModes = 0xf0,
        kKeyAsFilename = 0x100,
        kKeyModes = 0xf00,
        kSkipDots = 0x1000,
        kFollowSymlinks = 0x4000,
        kAllModes = 0x7ff0,
    };

    void open_directory(std::string_view path, int64_t flags);
    // Gives a clone a stream of its own, at the same entry.
    void reopen();
    bool is_open() const { return static_cast<bool>(stream_); }
    void check_open() const;

    StringRef target() const override;
    StringRef pathname() const override { return valid() ? target() : String::empty(); }
    // Empty past the end.
    StringRef entry() const;
    bool is_dot() const;

    void rewind();
    bool valid() const { return !entry_->is_empty(); }
    void next();
    int64_t index() const;
    void seek(int64_t index);
    int64_t match_count() const;

    int64_t flags() const { return flags_ & kAllModes; }
    void set_flags(int64_t flags) { flags_ = (flags_ & ~kAllModes) | (flags & kAllModes); }
    StringRef key() const { return (flags_ & kKeyModes) == kKeyAsFilename ? entry_ : target(); }
    Value current() const;

    bool has_children(bool allows_links) const;
    ObjectRef children() const;
    StringRef sub_path() const { return sub_path_; }
    StringRef sub_pathname() const;

    void visit_children(ChildVisitor& visitor) override { visitor.visit(stream_); }

private:
    // Null unless this walks the matches of a pattern.
    const files::GlobDevice* glob() const;
    void open_stream();
    void read_entry();
    void read_wanted_entry();
    void describe_more(Array& fields) const override;
    void check_has_file() const override;

    StringRef path_;
    Ref<files::Stream> stream_; // Null until it is opened.
    StringRef entry_ = String::empty();
    int64_t index_ = 0;
    int64_t flags_ = 0;
    StringRef sub_path_ = String::empty(); // From where a recursive walk started.
};

} // namespace calf::spl
