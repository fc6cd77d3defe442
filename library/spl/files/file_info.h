#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "library/spl/support.h"
#include "library/standard/files/arguments.h"

namespace calf::spl {

[[noreturn]] void throw_uninitialized();
// For the classes that refuse every method until their constructor has run.
[[noreturn]] void throw_bad_state();

// The state of an SplFileInfo, and the base of its subclasses' states.
class FileInfo : public NativeState {
public:
    void set_pathname(std::string_view pathname);

    // The path that operations use. Throws if there is none yet.
    virtual StringRef target() const;
    bool has_target() const { return pathname_ || !pathname()->is_empty(); }
    // Empty if there is none.
    virtual StringRef pathname() const { return pathname_ ? pathname_ : String::empty(); }
    virtual StringRef directory() const { return directory_; }
    // As realpath().
    virtual Value real_path() const;
    // What follows the directory.
    StringRef filename() const;

    const Class& info_class() const;
    void set_info_class(const Class& cls) { info_class_ = &cls; }
    void set_file_class(const Class& cls) { file_class_ = &cls; }
    ObjectRef make_info(const Class& cls) const;
    Value make_parent_info(const Class& cls) const;
    ObjectRef open(const String& mode, bool use_include_path, files::Context context) const;

    ArrayRef describe() const;

protected:
    virtual void describe_more(Array& /*fields*/) const {}
    // Throws if there is no file for a new object to stand for.
    virtual void check_has_file() const {}
    static void add_field(Array& fields, std::string_view class_name, std::string_view name, Value value);
    void hand_down_classes(FileInfo& heir) const;

    StringRef pathname_; // Null until a constructor has run.
    StringRef directory_ = String::empty();

private:
    // Null for the built-in ones.
    const Class* info_class_ = nullptr;
    const Class* file_class_ = nullptr;
};

// What precedes the last slash.
StringRef directory_of(std::string_view path);
// As basename(), and what follows the last dot of that.
Value base_name(const StringRef& path, const String& suffix);
StringRef extension_of(const StringRef& path);

} // namespace calf::spl
