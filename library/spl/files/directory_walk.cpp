#include "library/spl/files/directory_walk.h"

#include <utility>

#include "library/core/borrowed_functions.h"
#include "library/standard/files/opening.h"
#include "runtime/errors/thrown_warnings.h"
#include "runtime/limits/interrupts.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf::spl {
namespace {

StringRef join_path(const StringRef& directory, const StringRef& name) {
    if (directory->is_empty()) return name;
    StringBuilder path(directory->size() + 1 + name->size());
    path << *directory << '/' << *name;
    return path.take();
}

} // namespace

void DirectoryWalk::open_directory(std::string_view path, int64_t flags) {
    if (path.empty()) throw_argument_value_error(1, "must not be empty");
    if (is_open()) throw_error("Directory object is already initialized");
    flags_ = flags;
    path_ = String::make(path);
    open_stream();
    if (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
    directory_ = String::make(path);
    read_wanted_entry();
}

void DirectoryWalk::open_stream() {
    const StringRef path = path_;
    const WarningsThrown thrown("UnexpectedValueException");
    stream_ = files::open_directory(files::Path(path->c_str()));
    check_pending();
    if (!stream_)
        throw_new("UnexpectedValueException", fmt::format("Failed to open directory \"{}\"", *path));
}

void DirectoryWalk::reopen() {
    if (!is_open()) return;
    open_stream();
    for (int64_t index = 0; index <= index_; ++index) {
        read_wanted_entry();
    }
}

const files::GlobDevice* DirectoryWalk::glob() const {
    return is_open() ? dynamic_cast<const files::GlobDevice*>(&stream_->device()) : nullptr;
}

void DirectoryWalk::read_entry() {
    check_open();
    StringRef name = Ref<files::Stream>(stream_)->read_entry();
    entry_ = name ? std::move(name) : String::empty();
    if (const files::GlobDevice* matches = glob()) directory_ = String::make(matches->folder());
}

void DirectoryWalk::read_wanted_entry() {
    do {
        check_interrupt();
        read_entry();
    } while ((flags_ & kSkipDots) != 0 && is_dot());
}

void DirectoryWalk::check_open() const {
    if (!is_open()) throw_uninitialized();
}

StringRef DirectoryWalk::target() const {
    return is_open() ? join_path(directory_, entry_) : FileInfo::target();
}

StringRef DirectoryWalk::entry() const {
    check_open();
    return entry_;
}

bool DirectoryWalk::is_dot() const {
    check_open();
    return entry_->view() == "." || entry_->view() == "..";
}

void DirectoryWalk::rewind() {
    check_open();
    index_ = 0;
    Ref<files::Stream>(stream_)->rewind();
    read_wanted_entry();
}

void DirectoryWalk::next() {
    check_open();
    ++index_;
    read_wanted_entry();
}

int64_t DirectoryWalk::index() const {
    check_open();
    return index_;
}

// Through the methods, which a subclass may have made skip entries.
void DirectoryWalk::seek(int64_t wanted) {
    if (index() > wanted) bound_method(object(), "rewind")();
    while (index_ < wanted) {
        check_interrupt();
        if (!to_bool(bound_method(object(), "valid")()))
            throw_new("OutOfBoundsException", fmt::format("Seek position {} is out of range", wanted));
        bound_method(object(), "next")();
    }
}

int64_t DirectoryWalk::match_count() const {
    if (glob() == nullptr) throw_error("GlobIterator is not initialized");
    return static_cast<int64_t>(glob()->match_count());
}

Value DirectoryWalk::current() const {
    if ((flags_ & kCurrentAsPathname) != 0) return target();
    if ((flags_ & kCurrentModes) != 0) return object();
    check_open();
    return make_info(info_class());
}

bool DirectoryWalk::has_children(bool allows_links) const {
    if (!valid() || is_dot()) return false;
    const StringRef path = target();
    if (!borrow("is_dir", {path}).is_true()) return false;
    return allows_links || (flags_ & kFollowSymlinks) != 0 || !borrow("is_link", {path}).is_true();
}

ObjectRef DirectoryWalk::children() const {
    ObjectRef child = construct_instance(object().cls(), target(), flags_);
    child->native<DirectoryWalk>().sub_path_ = sub_pathname();
    hand_down_classes(child->native<FileInfo>());
    return child;
}

StringRef DirectoryWalk::sub_pathname() const {
    return join_path(sub_path_, entry_);
}

void DirectoryWalk::describe_more(Array& fields) const {
    if (!is_open()) return;
    add_field(fields, "DirectoryIterator", "glob", glob() != nullptr ? Value(path_) : Value(false));
    add_field(fields, "RecursiveDirectoryIterator", "subPathName", sub_path_);
}

void DirectoryWalk::check_has_file() const {
    if (is_open() && !valid()) throw_new("RuntimeException", "Could not open file");
}

} // namespace calf::spl
