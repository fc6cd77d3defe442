#include "library/standard/variables/serialization.h"

#include "library/standard/variables/unserialized_objects.h"
#include "library/standard/variables/variables.h"
#include "runtime/binding/library.h"
#include "runtime/collector/collector.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

StringRef serialize(const Value& value) {
    Serializer serializer;
    serializer.write(value);
    return serializer.take();
}

StringRef allowed_class_name(const Value& given) {
    constexpr std::string_view kProblem =
        "unserialize(): Option \"allowed_classes\" must be an array of class names";
    if (!given.is_string() && !given.is_object())
        throw_type_error("{}, {} given", kProblem, value_name(given));
    StringRef name = to_string(given);
    if (!is_valid_class_name(*name)) throw_value_error("{}, \"{}\" given", kProblem, name->c_str());
    return name;
}

void parse_allowed_classes(const Value& allowed, UnserializeOptions& options) {
    if (!allowed.is_array() && !allowed.is_bool()) {
        throw_type_error("unserialize(): Option \"allowed_classes\" must be of type array|bool, {} given",
                         value_name(allowed));
    }
    if (allowed.is_true()) return;
    options.allowed_classes.emplace();
    if (allowed.is_false()) return;
    const ArrayRef names = allowed.as_array();
    for (const auto [key, name] : *names) {
        options.allowed_classes->insert(lowercase(*allowed_class_name(name.deref())));
    }
}

int64_t parse_max_depth(const Value& depth) {
    if (!depth.is_int()) {
        throw_type_error("unserialize(): Option \"max_depth\" must be of type int, {} given",
                         value_name(depth));
    }
    if (depth.as_int() < 0)
        throw_value_error("unserialize(): Option \"max_depth\" must be greater than or equal to 0");
    return depth.as_int();
}

void parse_options(const Array& given, UnserializeOptions& options) {
    if (const Value* allowed = given.find("allowed_classes"))
        parse_allowed_classes(allowed->deref(), options);
    if (const Value* depth = given.find("max_depth")) options.max_depth = parse_max_depth(depth->deref());
}

Value unserialize(Frame& frame, std::string_view text, const Array& given_options) {
    if (text.empty()) return false;
    poll_collector();
    UnserializeOptions options;
    if (!given_options.is_empty()) parse_options(given_options, options);
    Unserializer unserializer(text, frame.argument_count > 1 ? &options : nullptr);
    const std::optional<Value> value = unserializer.read();
    if (!value) {
        function_warning("Error at offset {} of {} bytes", unserializer.offset(), text.size());
    } else if (!unserializer.rest().empty()) {
        function_warning("Extra data starting at offset {} of {} bytes", unserializer.offset(), text.size());
    }
    unserializer.finish();
    return value ? value->deref() : Value(false);
}

constexpr Builtin kSerializationFunctions[] = {
    builtin<serialize>("serialize(mixed $value): string"),
    builtin<unserialize>("unserialize(string $data, array $options = []): mixed"),
};

constexpr BuiltinClass kSerializationClasses[] = {{
    .header = "final class __PHP_Incomplete_Class",
    .flags = BuiltinClass::kAllowsDynamicProperties,
}};

} // namespace

void add_serialization_builtins(Library& library) {
    library.add("variables", kSerializationFunctions);
    library.add(kSerializationClasses);
}

} // namespace calf
