// Calls from C code to PHP code.
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "embed/zend/call.h"
#include "embed/zend/classes.h"
#include "embed/zend/faces.h"
#include "embed/zend/table.h"
#include "include/zend/Zend/zend_interfaces.h"
#include "runtime/calls/methods.h"
#include "runtime/calls/resolution.h"
#include "runtime/errors/errors.h"
#include "runtime/operations/conversions.h"

using namespace calf;
using namespace calf::zend;

namespace {

using Places = std::span<zval** const>;

Value callable_in(const zval* callable, const zval* object) {
    Value value = value_of(callable);
    Object* receiver = object_in(object);
    return receiver != nullptr && value.is_string() ? Value(Array::list_of({*receiver, value})) : value;
}

std::optional<Callable> resolve(const Value& callable, std::string* why = nullptr) {
    std::optional<Callable> callee;
    attempt([&] { callee = resolve_callable(callable, why); });
    return callee;
}

std::string name_of(const Value& callable) {
    if (callable.is_object()) return fmt::format("{}::__invoke", callable.as_object().cls().display_name());
    if (!callable.is_array()) return std::string(to_string(callable)->view());
    const Value* receiver = callable.as_array().find_index(0);
    const Value* method = callable.as_array().find_index(1);
    if (receiver == nullptr || method == nullptr || !method->deref().is_string()) return "Array";
    const Value& owner = receiver->deref();
    if (!owner.is_object() && !owner.is_string()) return "Array";
    return fmt::format("{}::{}",
                       owner.is_object() ? owner.as_object().cls().display_name() : owner.as_string().view(),
                       method->deref().as_string());
}

bool looks_callable(const Value& callable) {
    if (!callable.is_array()) return callable.is_string();
    return callable.as_array().size() == 2 && name_of(callable) != "Array";
}

// Undef if the box is shared, and may not be separated.
Value pass_by_reference(zval** place, bool may_separate) {
    if (Box::at(*place) == nullptr) return Reference::make(value_of(*place));
    if (Z_ISREF_PP(place) == 0 && Z_REFCOUNT_PP(place) > 1) {
        if (!may_separate) return Value::undef();
        SEPARATE_ZVAL(place);
    }
    Box& box = *Box::at(*place);
    box.set_is_reference(true);
    return box.share_with_engine();
}

bool pass_arguments(const Callable& callee, Places places, bool may_separate, std::vector<Value>& arguments) {
    for (zval** place : places) {
        const auto position = static_cast<uint32_t>(arguments.size());
        const bool by_reference = !callee.magic_name && callee.function->takes_by_reference(position);
        arguments.push_back(by_reference ? pass_by_reference(place, may_separate) : value_of(*place));
        if (!arguments.back().is_undef()) continue;
        zend_error(E_WARNING, "Parameter %u to %s() expected to be a reference, value given", position + 1,
                   callee.function->display_name().c_str());
        return false;
    }
    return true;
}

// `result` stays Undef if the callee throws.
int call(std::optional<Callable> callee, Places places, bool may_separate, Value& result) {
    result = Value::undef();
    std::vector<Value> arguments;
    if (!callee || Call::current().exception() != nullptr ||
        !pass_arguments(*callee, places, may_separate, arguments)) {
        return FAILURE;
    }
    // A loose zval cannot be bound, so it gets the value of a reference that stood in for it.
    std::vector<std::pair<zval*, Value>> stand_ins;
    for (size_t position = 0; position < places.size(); ++position) {
        zval* z = *places[position];
        if (arguments[position].is_reference() && Box::at(z) == nullptr)
            stand_ins.emplace_back(z, arguments[position]);
    }
    attempt([&] { result = std::exchange(callee, std::nullopt)->call(arguments); });
    for (auto& [z, reference] : stand_ins) {
        replace_value(z, reference.deref());
    }
    for (zval** place : places) {
        calf_zend_open(*place);
    }
    return SUCCESS;
}

void give_result(Value result, zval** place) {
    if (place == nullptr) return release(std::move(result));
    *place = result.is_undef() ? nullptr : Box::make(std::move(result)).face();
}

std::optional<Callable> cached_callee(const zend_fcall_info_cache* cache) {
    if (cache == nullptr || cache->function_handler == nullptr) return std::nullopt;
    const auto& function = *reinterpret_cast<const Function*>(cache->function_handler);
    if (function.scope == nullptr) return Callable{.function = &function};
    const Class& called = cache->called_scope != nullptr ? class_of(*cache->called_scope) : *function.scope;
    return method_callable(function, object_in(cache->object_ptr), called);
}

// C code may call any method, whatever its visibility.
Callable find_callee(Object* object, const Class* cls, std::string_view name) {
    const Function* function = cls != nullptr ? cls->find_method(name) : find_function(name);
    if (function == nullptr && object != nullptr) {
        if (std::optional<Callable> stand_in = instance_fallback(*object, *String::make(name)))
            return *stand_in;
    }
    if (function == nullptr) {
        fatal_error("Couldn't find implementation for method {}{}{}",
                    cls != nullptr ? cls->display_name() : "", cls != nullptr ? "::" : "", name);
    }
    return cls != nullptr ? method_callable(*function, object, *cls) : Callable{.function = function};
}

} // namespace

int zend_call_function(zend_fcall_info* info, zend_fcall_info_cache* cache) {
    std::optional<Callable> callee = info->function_name != nullptr
                                         ? resolve(callable_in(info->function_name, info->object_ptr))
                                         : cached_callee(cache);
    Value result;
    const int status =
        call(std::move(callee), {info->params, info->param_count}, info->no_separation == 0, result);
    give_result(std::move(result), info->retval_ptr_ptr);
    return status;
}

int call_user_function_ex(HashTable* /*functions*/, zval** object, zval* callable, zval** result,
                          zend_uint count, zval*** arguments, int no_separation, HashTable* /*symbols*/) {
    zend_fcall_info info{.function_name = callable,
                         .retval_ptr_ptr = result,
                         .param_count = count,
                         .params = arguments,
                         .object_ptr = object != nullptr ? *object : nullptr,
                         .no_separation = no_separation != 0};
    return zend_call_function(&info, nullptr);
}

int call_user_function(HashTable* /*functions*/, zval** object, zval* callable, zval* result, zend_uint count,
                       zval** arguments) {
    std::vector<zval**> places;
    for (zval*& argument : std::span(arguments, count)) {
        places.push_back(&argument);
    }
    Value value;
    const int status =
        call(resolve(callable_in(callable, object != nullptr ? *object : nullptr)), places, false, value);
    set_value(result, std::move(value));
    if (Box::at(result) == nullptr) INIT_PZVAL(result);
    return status;
}

zval* zend_call_method(zval** object, zend_class_entry* ce, zend_function** /*cache*/, const char* name,
                       int length, zval** result, int count, zval* first, zval* second) {
    Object* receiver = object != nullptr ? object_in(*object) : nullptr;
    const Class* cls = ce != nullptr ? &class_of(*ce) : receiver != nullptr ? &receiver->cls() : nullptr;
    zval** const places[] = {&first, &second};
    Value value;
    call(find_callee(receiver, cls, {name, static_cast<size_t>(length)}), std::span(places).first(count),
         false, value);
    give_result(std::move(value), result);
    return result != nullptr ? *result : nullptr;
}

int zend_fcall_info_init(zval* callable, uint flags, zend_fcall_info* info, zend_fcall_info_cache* cache,
                         char** name, char** error) {
    const Value value = value_of(callable);
    if (name != nullptr) *name = estrdup(name_of(value).c_str());
    if (error != nullptr) *error = nullptr;
    *info = {.size = sizeof *info, .function_name = callable, .no_separation = 1};
    if ((flags & IS_CALLABLE_CHECK_SYNTAX_ONLY) != 0 && looks_callable(value)) return SUCCESS;

    std::string why;
    const std::optional<Callable> callee = resolve(value, &why);
    if (!callee && error != nullptr) *error = estrdup(why.c_str());
    if (!callee) return FAILURE;
    if (cache != nullptr) *cache = {.initialized = 1, .function_handler = handle_of(callee->function)};
    return SUCCESS;
}

int zend_fcall_info_args(zend_fcall_info* info, zval* array) {
    efree(std::exchange(info->params, nullptr));
    info->param_count = 0;
    if (array == nullptr) return SUCCESS;
    if (Z_TYPE_P(array) != IS_ARRAY) return FAILURE;
    Table& table = Table::open(*Z_ARRVAL_P(array));
    info->params = static_cast<zval***>(safe_emalloc(table.keys().size(), sizeof(zval**), 0));
    for (const auto [key, element] : table.keys()) {
        info->params[info->param_count++] = static_cast<zval**>(table.find(key));
    }
    return SUCCESS;
}

int zend_fcall_info_call(zend_fcall_info* info, zend_fcall_info_cache* cache, zval** result, zval* array) {
    zend_fcall_info once = *info;
    once.retval_ptr_ptr = result;
    if (array == nullptr) return zend_call_function(&once, cache);
    once.params = nullptr;
    const int status =
        zend_fcall_info_args(&once, array) == SUCCESS ? zend_call_function(&once, cache) : FAILURE;
    efree(once.params);
    return status;
}
