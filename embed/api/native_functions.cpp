// Functions that the host gives to scripts. To the rest of the engine each is a built-in.

#include <algorithm>
#include <deque>

#include "compiler/compiler.h"
#include "embed/api/boundary.h"
#include "frontend/characters.h"
#include "runtime/binding/function_table.h"
#include "runtime/classes/type_checks.h"
#include "runtime/model/frame.h"
#include "runtime/operations/conversions.h"
#include "runtime/output/output.h"

namespace calf::api {
namespace {

struct HostFunction : FunctionDeclaration {
    calf_engine* engine = nullptr;
    calf_function callback = nullptr;
    void* data = nullptr;
};

struct HostFunctions {
    std::deque<HostFunction> all;
};

// Gives a native function a last error of its own, and the caller's back afterwards.
class OwnLastError {
public:
    explicit OwnLastError(calf_engine& engine)
        : engine_(engine), outer_(std::exchange(engine.last_error, {})) {}
    OwnLastError(const OwnLastError&) = delete;
    ~OwnLastError() {
        if (!engine_.is_broken) std::swap(engine_.last_error, outer_);
    }

private:
    calf_engine& engine_;
    calf_error outer_;
};

[[noreturn]] void throw_last_error(const HostFunction& function) {
    const calf_error& error = function.engine->last_error;
    if (error.exception) throw_object(error.exception);
    throw_error("{}(): {}", *function.name,
                error.kind != CALF_ERROR_NONE ? error.message : "Returned no value");
}

// The optimizer relies on a built-in's return type.
void check_result(const HostFunction& function, Value& result) {
    const TypeDeclaration& type = function.return_type;
    const bool is_void = (type.mask & may_be::kVoid) != 0;
    if (!type.is_declared() || (is_void ? result.is_null() : matches_type(result, type, {}))) return;
    if (coerce_scalar(result, type.mask, true)) return;
    throw_type_error("{}(): Return value must be of type {}, {} returned", *function.name, type.to_string(),
                     value_name(result));
}

Value take_result(const HostFunction& function, calf_value* returned) {
    calf_engine& engine = *function.engine;
    if (engine.is_broken) throw std::bad_alloc();
    const bool is_ours = returned != nullptr && returned->engine == &engine;
    Value result = !is_ours             ? Value()
                   : returned->is_owned ? engine.handles.remove(*returned)
                                        : returned->value;
    check_pending();
    if (returned == nullptr) throw_last_error(function);
    if (!is_ours) throw_error("{}(): Returned a value of another engine", *function.name);
    check_result(function, result);
    // Not `return result`, which would build it in the VM's slot, where a throw must leave nothing.
    return std::exchange(result, {});
}

Value call_host_function(Frame& frame) {
    const auto& function = static_cast<const HostFunction&>(frame.function->declaration);
    const size_t count = std::max(frame.argument_count, frame.function->parameter_count);
    std::vector<calf_value> arguments(count);
    std::vector<calf_value*> handles(count);
    for (size_t position = 0; position < count; ++position) {
        arguments[position] = {.engine = function.engine, .value = with_closing_nul(frame.slots()[position])};
        handles[position] = &arguments[position];
    }

    check_native_stack();
    flush_output(); // The host may write to the same file.
    const OwnLastError own_error(*function.engine);
    calf_value* returned = nullptr;
    call_host([&] { returned = function.callback(function.engine, handles.data(), count, function.data); });
    return take_result(function, returned);
}

bool is_function_name(std::string_view name) {
    bool is_at_start = true; // Of the name, or of a part of its namespace.
    for (const char byte : name) {
        const bool fits =
            is_at_start ? chars::is_word_start(byte) : chars::is_word_part(byte) || byte == '\\';
        if (!fits) return false;
        is_at_start = byte == '\\';
    }
    return !is_at_start;
}

void check_parameter(const Parameter& parameter) {
    if (parameter.by_reference) {
        refuse(CALF_ERROR_USAGE, fmt::format("Parameter ${} cannot be a reference", *parameter.name));
    }
    if (!parameter.default_text.empty() && parameter.default_value.is_undef()) {
        refuse(CALF_ERROR_USAGE, fmt::format("The default of ${} must be a literal", *parameter.name));
    }
}

// The compiler reads all but the name, so that a mistake gets PHP's own message.
HostFunction declare(std::string_view signature) {
    const std::string_view name = signature.substr(0, signature.find('('));
    if (!is_function_name(name)) refuse(CALF_ERROR_USAGE, fmt::format("\"{}\" is not a function name", name));
    if (runtime().functions->find(name) != nullptr)
        refuse(CALF_ERROR_USAGE, fmt::format("Cannot redeclare {}()", name));

    const std::string source =
        fmt::format("function native{} {{ throw new Error(); }}", signature.substr(name.size()));
    const std::unique_ptr<Unit> unit = compile(source, *String::make(signature), Loader::Start::InCode);
    const FunctionDeclaration& parsed = *unit->top_level_functions.front();
    std::for_each(parsed.parameters.begin(), parsed.parameters.end(), check_parameter);

    HostFunction function;
    function.name = runtime().intern(name);
    function.parameters = parsed.parameters;
    function.required_count = parsed.required_count;
    function.return_type = parsed.return_type;
    function.native = call_host_function;
    return function;
}

} // namespace
} // namespace calf::api

using namespace calf;
using namespace calf::api;

bool calf_register_function(calf_engine* engine, const char* signature, calf_function function, void* data) {
    return perform(engine, [&] {
        if (function == nullptr) refuse(CALF_ERROR_USAGE, "The function is NULL");
        HostFunction& added = runtime().state<HostFunctions>().all.emplace_back(declare(text_of(signature)));
        added.engine = engine;
        added.callback = function;
        added.data = data;
        runtime().functions->declare(added);
    });
}
