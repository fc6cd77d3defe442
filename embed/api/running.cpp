// The functions of calf.h that run PHP code, or reach its globals.

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

#include "embed/api/boundary.h"
#include "runtime/calls/resolution.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/loading/includes.h"
#include "runtime/loading/unit_reuse.h"
#include "runtime/model/symbol_table.h"
#include "vm/machine.h"

namespace calf::api {
namespace {

// Under a native function the globals are in use by the script that called it.
Value run(const Unit& unit) {
    return core().frame == nullptr ? machine().run(unit) : machine().run_isolated(unit);
}

StringRef find_script(std::string_view path) {
    std::array<char, PATH_MAX> real{};
    struct stat status {};
    const bool is_readable = realpath(path.data(), real.data()) != nullptr &&
                             access(real.data(), R_OK) == 0 && stat(real.data(), &status) == 0;
    if (is_readable && S_ISREG(status.st_mode)) return String::make(real.data());
    const char* reason = is_readable ? "Not a regular file" : std::strerror(errno);
    refuse(CALF_ERROR_NOT_FOUND, fmt::format("Cannot open {}: {}", path, reason));
}

ObjectRef construct(const Class& cls, std::span<Value> arguments) {
    ObjectRef object = instantiate(cls);
    try {
        if (const Function* constructor = constructor_for(cls, nullptr)) {
            bound_method(*object, *constructor).call(arguments);
        }
    } catch (const Unwind&) {
        object->mark_destructed();
        throw;
    }
    return object;
}

} // namespace
} // namespace calf::api

using namespace calf;
using namespace calf::api;

calf_value* calf_run_file(calf_engine* engine, const char* path) {
    return produce(engine, [&] {
        const Inclusion inclusion = load_inclusion(IncludeKind::Require, *find_script(text_of(path)));
        return inclusion.unit ? run(*inclusion.unit) : inclusion.result;
    });
}

calf_value* calf_run_string(calf_engine* engine, const char* code, const char* name) {
    return produce(engine, [&] {
        const String& file = runtime().intern(name != nullptr ? name : "Embedded code");
        return run(*load_or_reuse(text_of(code), file, Loader::Start::InCode));
    });
}

calf_value* calf_call(calf_engine* engine, const char* name, calf_value* const* arguments, size_t count) {
    return produce(engine, [&] {
        std::vector<Value> values = values_of(engine, arguments, count);
        return resolve_dynamic_call(text_of(name)).call(values);
    });
}

calf_value* calf_call_value(calf_engine* engine, const calf_value* callable, calf_value* const* arguments,
                            size_t count) {
    return produce(engine, [&] {
        std::vector<Value> values = values_of(engine, arguments, count);
        return resolve_dynamic_call(value_of(engine, callable)).call(values);
    });
}

calf_value* calf_call_method(calf_engine* engine, const calf_value* object, const char* name,
                             calf_value* const* arguments, size_t count) {
    return produce(engine, [&] {
        std::vector<Value> values = values_of(engine, arguments, count);
        const Value& receiver = value_of(engine, object);
        if (!receiver.is_object()) refuse(CALF_ERROR_USAGE, "The value is not an object");
        return resolve_method_call(receiver.as_object(), *String::make(text_of(name)), nullptr).call(values);
    });
}

calf_value* calf_new_object(calf_engine* engine, const char* class_name, calf_value* const* arguments,
                            size_t count) {
    return produce(engine, [&] {
        std::vector<Value> values = values_of(engine, arguments, count);
        return construct(require_class(text_of(class_name)), values);
    });
}

calf_value* calf_throw(calf_engine* engine, const char* class_name, const char* message) {
    perform(engine, [&] {
        std::array<Value, 1> arguments{text_of(message)};
        const Class& cls = require_class(text_of(class_name));
        ObjectRef exception = construct(cls, arguments);
        if (!is_instance_of(*exception, "Throwable"))
            throw_error("Cannot throw objects that do not implement Throwable");
        throw_object(std::move(exception));
    });
    return nullptr;
}

calf_value* calf_get_global(calf_engine* engine, const char* name) {
    return produce(engine, [&] {
        const Value* variable = runtime().globals->find(*String::make(text_of(name)));
        if (variable == nullptr)
            refuse(CALF_ERROR_NOT_FOUND, fmt::format("Undefined global variable ${}", name));
        return *variable;
    });
}

bool calf_set_global(calf_engine* engine, const char* name, const calf_value* value) {
    return perform(engine, [&] {
        const Value& assigned = value_of(engine, value);
        Value& variable = runtime().globals->lvalue(runtime().intern(text_of(name)));
        if (variable.is_reference()) {
            variable.as_reference().assign(assigned);
        } else {
            variable = assigned;
        }
    });
}
