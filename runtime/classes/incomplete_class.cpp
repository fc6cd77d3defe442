#include "runtime/classes/incomplete_class.h"

#include <string>

#include "runtime/errors/errors.h"

namespace calf {
namespace {

std::string describe_misuse(const Object& incomplete, std::string_view action) {
    const String* name = missing_class_name(incomplete);
    return fmt::format(
        "The script tried to {} on an incomplete object. Please ensure that the class definition "
        "\"{}\" of the object you are trying to operate on was loaded _before_ unserialize() gets "
        "called or provide an autoloader to load the class definition",
        action, name ? name->view() : "unknown");
}

} // namespace

const String* missing_class_name(const Object& incomplete) {
    if (!incomplete.dynamic_properties) return nullptr;
    const Value* name = incomplete.dynamic_properties->find(kIncompleteNameProperty);
    return name != nullptr && name->is_string() ? &name->as_string() : nullptr;
}

void warn_of_incomplete_access(const Object& incomplete) {
    function_warning("{}", describe_misuse(incomplete, "access a property"));
}

void throw_incomplete_use(const Object& incomplete, std::string_view action) {
    throw_new("Error", describe_misuse(incomplete, action));
}

} // namespace calf
