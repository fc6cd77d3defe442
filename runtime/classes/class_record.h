#pragma once

#include <fmt/format.h>

#include <forward_list>
#include <functional>
#include <string>
#include <vector>

#include "runtime/errors/errors.h"
#include "runtime/model/class.h"

// What the parts of the linker share. Nothing outside this folder needs it.
namespace calf {

// A Class, with the members that it owns and the state of its linking. Every Class is one of these.
struct ClassRecord : Class {
    // Has only the members that the declaration lists, and no slots yet.
    explicit ClassRecord(const ClassDeclaration& source);

    static ClassRecord& of(const Class& cls) { return static_cast<ClassRecord&>(const_cast<Class&>(cls)); }

    Property& add_property(const String& property_name, Modifiers property_modifiers, TypeDeclaration type);
    Property& add_property(const PropertyDeclaration& declared);
    void add_constant(const ConstantDeclaration& constant);
    // Enters the method in the table, and among the magic methods if it is one.
    void set_method(const String& lowercase_name, const Function& method);
    void assign_new_slot(Property& property);

    SourceLocation location() const;

    // A fatal error at the class's declaration.
    template <typename... Args>
    [[noreturn]] void fail(fmt::format_string<Args...> text, Args&&... args) const {
        raise_fatal(Severity::CompileError, fmt::vformat(text, fmt::make_format_args(args...)), location());
    }

    // The checks that wait for classes to be loaded, while the class is Unverified.
    std::vector<std::function<void()>> deferred_checks;
    // A check of another class relied on this one while it was Unlinked, so it can no longer be withdrawn.
    bool was_relied_on = false;

    std::forward_list<Property> own_properties;
    std::forward_list<ClassConstant> own_constants;
};

// "Class", "Interface", "Trait" or "Enum", for the start of a message.
std::string capitalized_kind(const Class& cls);

} // namespace calf
