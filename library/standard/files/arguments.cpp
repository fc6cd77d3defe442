#include "library/standard/files/arguments.h"

namespace calf::files {

Resource& any_resource_argument(const Value& value, uint32_t number) {
    if (!value.is_resource()) {
        throw_argument_type_error(number, "must be of type resource, {} given", value_name(value));
    }
    return value.as<Resource>();
}

void refuse_resource(std::string_view expected_kind) {
    throw_type_error("{}(): supplied resource is not a valid {} resource", running_function_name(),
                     expected_kind);
}

Stream& stream_argument(const Value& value, uint32_t number, std::string_view kind) {
    Stream* stream = as_open_stream(any_resource_argument(value, number));
    if (stream) return *stream;
    if (kind.empty()) throw_argument_type_error(number, "must be an open stream resource");
    refuse_resource(kind);
}

Context context_argument(const Value& value, uint32_t number) {
    if (!value.is_set()) return {};
    if (!value.is_resource()) {
        throw_argument_type_error(number, "must be of type resource or null, {} given", value_name(value));
    }
    auto* context = dynamic_cast<StreamContext*>(&value.as<Resource>());
    if (!context) refuse_resource("Stream-Context");
    return {context};
}

} // namespace calf::files
