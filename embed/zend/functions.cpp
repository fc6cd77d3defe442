#include "embed/zend/functions.h"

#include <deque>
#include <span>
#include <utility>

#include "embed/zend/call.h"
#include "embed/zend/faces.h"
#include "runtime/errors/errors.h"
#include "runtime/model/class.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"

namespace calf::zend {
namespace {

struct ExtensionFunction : FunctionDeclaration {
    zend_function_entry entry{};
};

Value reference_to(zval* z) {
    Box* box = Box::at(z);
    return box != nullptr && box->is_reference() ? box->share_with_engine() : value_of(z);
}

Value run_handler(Call& call, Frame& frame, const ExtensionFunction& function) {
    Object* self = frame.this_object();
    zval* self_box = self != nullptr ? call.lend(*self) : nullptr;
    const int count = static_cast<int>(frame.argument_count);
    if (!function.returns_reference) {
        zval* result = call.lend(nullptr);
        function.entry.handler(count, result, nullptr, self_box, 1);
        // First, so that the boxes which the result took from an argument have one owner again.
        call.release_arguments();
        return value_of(result, WriteBack::Final);
    }
    zval* result = calf_zend_new_zval();
    function.entry.handler(count, result, &result, self_box, 1);
    return reference_to(call.release_later(result));
}

bool caller_takes_reference(const Frame& frame) {
    return (frame.flags & Frame::kEntry) != 0 || (frame.caller->current_op().flags & kByReference) != 0;
}

Value invoke(Frame& frame) {
    const auto& function = static_cast<const ExtensionFunction&>(frame.function->declaration);
    const Class* scope = frame.function->scope;
    if ((function.entry.flags & ZEND_ACC_DEPRECATED) != 0) {
        deprecated("{} {}() is deprecated", scope != nullptr ? "Method" : "Function",
                   frame.function->display_name());
        check_pending();
    }
    Value result;
    Call call(&frame);
    call.run([&] { result = run_handler(call, frame, function); });
    check_pending();
    if (scope != nullptr && scope->magic.to_string == frame.function) return to_string(result);
    if (result.is_reference() && !caller_takes_reference(frame)) return result.deref();
    return std::exchange(result, {}); // Not built in the caller's slot, which must stay empty if this throws.
}

TypeDeclaration type_from(const zend_arg_info& info) {
    TypeDeclaration type;
    if (info.class_name != nullptr) type.classes = {{ClassName{String::make(info.class_name)}}};
    if (info.type_hint == IS_ARRAY) type.mask = may_be::kArray;
    if (info.type_hint == IS_CALLABLE) type.mask = may_be::kCallable;
    if (type.is_declared() && info.allow_null != 0) type.mask |= may_be::kNull;
    return type;
}

Parameter parameter_from(const zend_arg_info& info, size_t position) {
    return {
        .name = String::make(info.name != nullptr ? info.name : fmt::format("arg{}", position + 1)),
        .type = type_from(info),
        .by_reference = info.pass_by_reference != ZEND_SEND_BY_VAL,
        .prefers_reference = info.pass_by_reference == ZEND_SEND_PREFER_REF,
        .is_variadic = info.is_variadic != 0,
    };
}

// The function counts its arguments itself, so every parameter is optional and the last takes any number.
void declare_parameters(ExtensionFunction& function) {
    zend_arg_info rest{.name = "arguments", .is_variadic = 1};
    if (const zend_arg_info* list = function.entry.arg_info) {
        function.returns_reference = list->returns_reference != 0;
        rest.pass_by_reference = list->pass_by_reference;
        for (const zend_arg_info& info : std::span(list + 1, function.entry.num_args)) {
            function.parameters.push_back(parameter_from(info, function.parameters.size()));
            if (function.is_variadic()) return;
        }
    }
    function.parameters.push_back(parameter_from(rest, function.parameters.size()));
}

} // namespace

FunctionDeclaration& declare_function(const zend_function_entry& entry, FunctionDeclaration::Kind kind) {
    ExtensionFunction& function = runtime().state<std::deque<ExtensionFunction>>().emplace_back();
    function.entry = entry;
    function.kind = kind;
    function.name = String::make(entry.fname);
    function.modifiers = modifiers_from(entry.flags);
    function.modifiers.is_abstract = entry.handler == nullptr;
    function.native = entry.handler != nullptr ? invoke : nullptr;
    function.traits = kParsesOwnArguments;
    declare_parameters(function);
    return function;
}

Modifiers modifiers_from(uint32_t flags) {
    Modifiers modifiers{.is_static = (flags & ZEND_ACC_STATIC) != 0,
                        .is_final = (flags & ZEND_ACC_FINAL) != 0};
    if ((flags & ZEND_ACC_PROTECTED) != 0) modifiers.visibility = Visibility::Protected;
    if ((flags & ZEND_ACC_PRIVATE) != 0) modifiers.visibility = Visibility::Private;
    return modifiers;
}

} // namespace calf::zend
