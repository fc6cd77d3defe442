#include "library/spl/files/file_info.h"

#include <utility>

#include "library/core/borrowed_functions.h"
#include "library/spl/files/file_object.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/properties.h"

namespace calf::spl {
namespace {

bool has_constructor_of(const Object& object, std::string_view builtin_name) {
    return object.cls().magic.construct->scope == &builtin_class(builtin_name);
}

} // namespace

void throw_uninitialized() {
    throw_error("Object not initialized");
}

void throw_bad_state() {
    throw_error("The parent constructor was not called: the object is in an invalid state");
}

StringRef directory_of(std::string_view path) {
    const size_t slash = path.rfind('/');
    return String::make(path.substr(0, slash == std::string_view::npos ? 0 : slash));
}

Value base_name(const StringRef& path, const String& suffix) {
    return borrow("basename", {path, suffix});
}

StringRef extension_of(const StringRef& path) {
    const Value base = base_name(path, *String::empty());
    const std::string_view name = base.as_string();
    const size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? String::empty() : String::make(name.substr(dot + 1));
}

void FileInfo::set_pathname(std::string_view pathname) {
    while (pathname.size() > 1 && pathname.ends_with('/')) {
        pathname.remove_suffix(1);
    }
    directory_ = directory_of(pathname);
    pathname_ = String::make(pathname);
}

StringRef FileInfo::target() const {
    if (!pathname_) throw_uninitialized();
    return pathname_;
}

StringRef FileInfo::filename() const {
    StringRef whole = target();
    const size_t skipped = directory()->size();
    if (skipped == 0 || skipped >= whole->size()) return whole;
    return String::make(whole->view().substr(skipped + 1));
}

void FileInfo::hand_down_classes(FileInfo& heir) const {
    heir.info_class_ = info_class_;
    heir.file_class_ = file_class_;
}

Value FileInfo::real_path() const {
    return has_target() ? borrow("realpath", {target()}) : Value(false);
}

const Class& FileInfo::info_class() const {
    return info_class_ != nullptr ? *info_class_ : builtin_class("SplFileInfo");
}

ObjectRef FileInfo::make_info(const Class& cls) const {
    check_has_file();
    ObjectRef info = instantiate(cls);
    if (has_constructor_of(*info, "SplFileInfo")) {
        info->native<FileInfo>().pathname_ = target();
        info->native<FileInfo>().directory_ = directory();
    } else {
        bound_method(*info, *info->cls().magic.construct)(target());
    }
    return info;
}

Value FileInfo::make_parent_info(const Class& cls) const {
    if (pathname()->is_empty()) return {};
    return construct_instance(cls, borrow("dirname", {pathname()}));
}

ObjectRef FileInfo::open(const String& mode, bool use_include_path, files::Context context) const {
    check_has_file();
    ObjectRef file = instantiate(file_class_ != nullptr ? *file_class_ : builtin_class("SplFileObject"));
    if (has_constructor_of(*file, "SplFileObject")) {
        file->native<FileObject>().open_stream(target(), mode, use_include_path, context);
        file->native<FileInfo>().directory_ = directory();
    } else {
        bound_method(*file, *file->cls().magic.construct)(target(), mode);
    }
    return file;
}

void FileInfo::add_field(Array& fields, std::string_view class_name, std::string_view name, Value value) {
    fields.set(private_name(class_name, name), std::move(value));
}

ArrayRef FileInfo::describe() const {
    ArrayRef info = mangled_properties(object());
    Array& fields = Array::separate(info);
    add_field(fields, "SplFileInfo", "pathName", pathname());
    if (has_target()) add_field(fields, "SplFileInfo", "fileName", filename());
    describe_more(fields);
    return info;
}

} // namespace calf::spl
