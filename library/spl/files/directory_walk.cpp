#include "library/spl/files/directory_walk.h"

#include "library/spl/borrowed_functions.h"
#include "runtime/errors/thrown_warnings.h"
#include "runtime/limits/interrupts.h"
#include "runtime/operations/conversions.h"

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
    if (path.size() > 1 && path.ends_with('/') && !path.starts_with(kGlobScheme)) path.remove_suffix(1);
    path_ = String::make(path);
    directory_ = is_glob() ? String::empty() : path_;
    list_names();
    read_wanted_entry();
}

void DirectoryWalk::list_names() {
    constexpr int64_t kUnsorted = 2;
    const WarningsThrown thrown("UnexpectedValueException");
    const Value names = is_glob() ? borrow("glob", {path_->view().substr(kGlobScheme.size())})
                                  : borrow("scandir", {path_, kUnsorted});
    check_pending();
    names_ = names.is_array() ? ArrayRef(names.as_array()) : Array::empty();
}

void DirectoryWalk::read_entry() {
    entry_ = String::empty();
    if (next_name_ >= names_->size()) {
        if (is_glob()) directory_ = String::empty();
        return;
    }
    entry_ = names_->value_at(next_name_++).as_string();
    if (!is_glob()) return;
    const std::string_view match = *entry_;
    const size_t name_start = match.rfind('/') + 1;
    directory_ = String::make(match.substr(0, name_start > 1 ? name_start - 1 : name_start));
    entry_ = String::make(match.substr(name_start));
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
    next_name_ = 0;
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
    if (!is_glob()) throw_error("GlobIterator is not initialized");
    return names_->size();
}

Value DirectoryWalk::current() const {
    if ((flags_ & kCurrentAsPathname) != 0) return target();
    if ((flags_ & kCurrentModes) != 0) return object();
    check_open();
    return make_info(nullptr);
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
    add_field(fields, "DirectoryIterator", "glob", is_glob() ? Value(path_) : Value(false));
    add_field(fields, "RecursiveDirectoryIterator", "subPathName", sub_path_);
}

void DirectoryWalk::check_has_file() const {
    if (is_open() && !valid()) throw_new("RuntimeException", "Could not open file");
}

} // namespace calf::spl
