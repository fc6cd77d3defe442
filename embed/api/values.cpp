// Making, reading and releasing values.

#include "embed/api/boundary.h"
#include "runtime/model/class.h"

using namespace calf;
using namespace calf::api;

calf_value* calf_new_null(calf_engine* engine) {
    return produce(engine, [] { return Value(); });
}

calf_value* calf_new_bool(calf_engine* engine, bool flag) {
    return produce(engine, [flag] { return Value(flag); });
}

calf_value* calf_new_int(calf_engine* engine, int64_t number) {
    return produce(engine, [number] { return Value(number); });
}

calf_value* calf_new_float(calf_engine* engine, double number) {
    return produce(engine, [number] { return Value(number); });
}

calf_value* calf_new_string(calf_engine* engine, const char* bytes, size_t size) {
    return produce(engine, [&] {
        if (bytes == nullptr && size > 0) refuse(CALF_ERROR_USAGE, "The bytes are NULL");
        return Value(std::string_view(bytes, size));
    });
}

calf_value* calf_new_array(calf_engine* engine) {
    return produce(engine, [] { return Value(Array::make()); });
}

calf_value* calf_copy(calf_engine* engine, const calf_value* value) {
    return produce(engine, [&] { return value_of(engine, value); });
}

void calf_release(calf_value* value) {
    if (value == nullptr || !value->is_owned) return;
    calf_engine& engine = *value->engine;
    const CurrentEngineScope scope(&engine.runtime);
    // Only the last hold on a container can run a destructor.
    const bool may_run_code = value->value.type() > Type::String && !value->value.as_cell().is_shared();
    if (!may_run_code) {
        engine.handles.remove(*value);
        return;
    }
    run_unanswered(engine, [&] {
        Value released = engine.handles.remove(*value);
        if (engine.is_in_handler) engine.orphans.push_back(std::move(released));
    });
}

calf_type calf_type_of(const calf_value* value) {
    switch (value != nullptr ? value->value.type() : Type::Null) {
    case Type::False:
    case Type::True:
        return CALF_BOOL;
    case Type::Int:
        return CALF_INT;
    case Type::Float:
        return CALF_FLOAT;
    case Type::String:
        return CALF_STRING;
    case Type::Array:
        return CALF_ARRAY;
    case Type::Object:
        return CALF_OBJECT;
    case Type::Resource:
        return CALF_RESOURCE;
    default:
        return CALF_NULL;
    }
}

bool calf_as_bool(const calf_value* value) {
    return value != nullptr && value->value.is_true();
}

int64_t calf_as_int(const calf_value* value) {
    return calf_type_of(value) == CALF_INT ? value->value.as_int() : 0;
}

double calf_as_float(const calf_value* value) {
    return calf_type_of(value) == CALF_FLOAT ? value->value.as_float()
                                             : static_cast<double>(calf_as_int(value));
}

const char* calf_as_string(const calf_value* value, size_t* size) {
    const bool is_string = calf_type_of(value) == CALF_STRING;
    if (size != nullptr) *size = is_string ? value->value.as_string().size() : 0;
    return is_string ? value->value.as_string().data() : nullptr;
}

const char* calf_class_name(const calf_value* value) {
    return calf_type_of(value) == CALF_OBJECT ? value->value.as_object().cls().name->c_str() : nullptr;
}

size_t calf_array_count(const calf_value* value) {
    return calf_type_of(value) == CALF_ARRAY ? value->value.peek_array().size() : 0;
}
