#include "embed/zend/handlers.h"

#include <algorithm>
#include <span>
#include <utility>

#include "embed/zend/call.h"
#include "embed/zend/faces.h"
#include "embed/zend/functions.h"
#include "embed/zend/objects.h"
#include "embed/zend/properties.h"
#include "embed/zend/table.h"
#include "runtime/binding/function_table.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/properties.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"

namespace calf::zend {
namespace {

// The standard handlers, for C code to call.

StringRef name_in(zval* name) {
    StringRef text = String::empty();
    attempt([&] { text = to_string(value_of(name)); });
    return text;
}

zval* standard_read_property(zval* object, zval* name, int type, const zend_literal* /*key*/) {
    return lend_property(object, *name_in(name), calling_scope(), type == BP_VAR_IS);
}

void standard_write_property(zval* object, zval* name, zval* value, const zend_literal* /*key*/) {
    assign_property(object, *name_in(name), calling_scope(), value);
}

int standard_has_property(zval* object, zval* name, int test, const zend_literal* /*key*/) {
    constexpr PropertyTest kTests[] = {PropertyTest::IsSet, PropertyTest::NonEmpty, PropertyTest::Exists};
    Object& owner = *object_in(object);
    bool has = false;
    attempt(
        [&] { has = has_property(owner, *name_in(name), calling_scope(), kTests[std::clamp(test, 0, 2)]); });
    return has ? 1 : 0;
}

void standard_unset_property(zval* object, zval* name, const zend_literal* /*key*/) {
    Object& owner = *object_in(object);
    attempt([&] { unset_property(owner, *name_in(name), calling_scope()); });
}

zval** standard_find_property(zval* object, zval* name, int /*type*/, const zend_literal* /*key*/) {
    return find_property(object, *name_in(name), calling_scope());
}

// Through ArrayAccess itself, since the class's hidden methods would lead back to the extension.
Value call_array_access(zval* object, std::string_view method, zval* offset, zval* value = nullptr) {
    Object& owner = *object_in(object);
    Value result;
    attempt([&] {
        if (!is_instance_of(owner, "ArrayAccess")) {
            throw_error("Cannot use object of type {} as array", owner.cls().display_name());
        }
        Value arguments[] = {offset != nullptr ? value_of(offset) : Value(),
                             value != nullptr ? value_of(value) : Value()};
        result = bound_method(owner, method).call(std::span(arguments).first(value != nullptr ? 2 : 1));
    });
    return result;
}

zval* standard_read_dimension(zval* object, zval* offset, int /*type*/) {
    return Call::current().lend(call_array_access(object, "offsetget", offset));
}

void standard_write_dimension(zval* object, zval* offset, zval* value) {
    release(call_array_access(object, "offsetset", offset, value));
}

int standard_has_dimension(zval* object, zval* offset, int checks_empty) {
    if (!to_bool(call_array_access(object, "offsetexists", offset))) return 0;
    return checks_empty == 0 ? 1 : zend_is_true(standard_read_dimension(object, offset, BP_VAR_R));
}

void standard_unset_dimension(zval* object, zval* offset) {
    release(call_array_access(object, "offsetunset", offset));
}

int standard_compare(zval* left, zval* right) {
    Object& first = *object_in(left);
    Object& second = *object_in(right);
    int order = 1;
    if (&first.cls() != &second.cls()) return order;
    attempt([&] { order = compare(mangled_properties(first), mangled_properties(second)); });
    return order;
}

int standard_cast(zval* object, zval* result, int type) {
    const Function* method = object_in(object)->cls().find_method("__tostring");
    if (type == IS_STRING ? method == nullptr : type != IS_BOOL && type != IS_LONG && type != IS_DOUBLE)
        return FAILURE;
    if (result != object) ZVAL_ZVAL(result, object, 1, 0);
    convert_to_explicit_type(result, type);
    return SUCCESS;
}

constexpr zend_object_handlers kStandardHandlers = {
    .clone_obj = zend_objects_clone_obj,
    .read_property = standard_read_property,
    .write_property = standard_write_property,
    .has_property = standard_has_property,
    .unset_property = standard_unset_property,
    .get_property_ptr_ptr = standard_find_property,
    .read_dimension = standard_read_dimension,
    .write_dimension = standard_write_dimension,
    .has_dimension = standard_has_dimension,
    .unset_dimension = standard_unset_dimension,
    .get_properties = zend_std_get_properties,
    .compare_objects = standard_compare,
    .cast_object = standard_cast,
};

// The hidden methods, by which the engine calls an extension's handlers.

zval* argument(uint32_t position) {
    return Call::current().argument(position);
}

// A handler may return a box that nothing holds.
void return_lent(zval* return_value, zval* z) {
    if (z == nullptr) return;
    Z_ADDREF_P(z);
    RETVAL_ZVAL(z, 1, 1);
}

ZEND_NAMED_FUNCTION(routed_get) {
    return_lent(return_value, Z_OBJ_HT_P(this_ptr)->read_property(this_ptr, argument(0), BP_VAR_R, nullptr));
}

ZEND_NAMED_FUNCTION(routed_set) {
    Z_OBJ_HT_P(this_ptr)->write_property(this_ptr, argument(0), argument(1), nullptr);
}

ZEND_NAMED_FUNCTION(routed_isset) {
    RETVAL_BOOL(Z_OBJ_HT_P(this_ptr)->has_property(this_ptr, argument(0), 0, nullptr));
}

ZEND_NAMED_FUNCTION(routed_unset) {
    Z_OBJ_HT_P(this_ptr)->unset_property(this_ptr, argument(0), nullptr);
}

ZEND_NAMED_FUNCTION(routed_offset_get) {
    return_lent(return_value, Z_OBJ_HT_P(this_ptr)->read_dimension(this_ptr, argument(0), BP_VAR_R));
}

ZEND_NAMED_FUNCTION(routed_offset_set) {
    Z_OBJ_HT_P(this_ptr)->write_dimension(this_ptr, ZVAL_IS_NULL(argument(0)) ? nullptr : argument(0),
                                          argument(1));
}

ZEND_NAMED_FUNCTION(routed_offset_exists) {
    RETVAL_BOOL(Z_OBJ_HT_P(this_ptr)->has_dimension(this_ptr, argument(0), 0));
}

ZEND_NAMED_FUNCTION(routed_offset_unset) {
    Z_OBJ_HT_P(this_ptr)->unset_dimension(this_ptr, argument(0));
}

ZEND_NAMED_FUNCTION(routed_count) {
    long count = 1;
    Z_OBJ_HT_P(this_ptr)->count_elements(this_ptr, &count);
    RETVAL_LONG(count);
}

ZEND_NAMED_FUNCTION(routed_to_string) {
    if (Z_OBJ_HT_P(this_ptr)->cast_object(this_ptr, return_value, IS_STRING) == SUCCESS) return;
    const Class& cls = object_in(this_ptr)->cls();
    attempt([&] { throw_error("Object of class {} could not be converted to string", cls.display_name()); });
}

template <typename Handler>
bool is_custom(const zend_object_handlers& handlers, Handler zend_object_handlers::*handler) {
    return handlers.*handler != nullptr && handlers.*handler != kStandardHandlers.*handler;
}

// A method that the class has itself comes first.
void route(const Class& cls, const Function*& method, const char* name, ZEND_NAMED_FUNCTION((*handler))) {
    if (method != nullptr) return;
    method = &runtime().functions->make(declare_function({name, handler}, FunctionDeclaration::Kind::Method),
                                        &cls);
}

void route_dimensions(Class& cls) {
    cls.is_array_access = true;
    route(cls, cls.interface_methods.offset_get, "offsetGet", routed_offset_get);
    route(cls, cls.interface_methods.offset_set, "offsetSet", routed_offset_set);
    route(cls, cls.interface_methods.offset_exists, "offsetExists", routed_offset_exists);
    route(cls, cls.interface_methods.offset_unset, "offsetUnset", routed_offset_unset);
}

void route_count(Class& cls) {
    cls.is_countable = true;
    route(cls, cls.interface_methods.count, "count", routed_count);
    if (cls.find_method("count") == nullptr)
        cls.methods.set(runtime().intern("count"), cls.interface_methods.count);
}

} // namespace

void route_to_handlers(const Class& linked, const zend_object_handlers& handlers) {
    using Handlers = zend_object_handlers;
    auto& cls = const_cast<Class&>(linked);
    if (is_custom(handlers, &Handlers::read_property)) route(cls, cls.magic.get, "__get", routed_get);
    if (is_custom(handlers, &Handlers::write_property)) route(cls, cls.magic.set, "__set", routed_set);
    if (is_custom(handlers, &Handlers::has_property)) route(cls, cls.magic.isset, "__isset", routed_isset);
    if (is_custom(handlers, &Handlers::unset_property)) route(cls, cls.magic.unset, "__unset", routed_unset);
    if (is_custom(handlers, &Handlers::cast_object))
        route(cls, cls.magic.to_string, "__toString", routed_to_string);
    if (is_custom(handlers, &Handlers::count_elements)) route_count(cls);
    if (is_custom(handlers, &Handlers::read_dimension) || is_custom(handlers, &Handlers::write_dimension)) {
        route_dimensions(cls);
    }
}

ArrayRef properties_from_handler(Object& object, bool is_for_debugging) {
    const zend_object_handlers& handlers = *value_for(object).handlers;
    const bool has_debug_info = is_for_debugging && handlers.get_debug_info != nullptr;
    if (!has_debug_info && !is_custom(handlers, &zend_object_handlers::get_properties)) return nullptr;
    ArrayRef properties = Array::empty();
    run_extension([&] {
        zval* self = Call::current().lend(object);
        int is_temporary = 0;
        HashTable* table =
            has_debug_info ? handlers.get_debug_info(self, &is_temporary) : handlers.get_properties(self);
        if (table == nullptr) return;
        properties = Table::open(*table).contents(WriteBack::All);
        if (is_temporary == 0) return;
        zend_hash_destroy(table);
        efree(table);
    });
    return properties;
}

std::optional<int> compare_by_handler(Object& left, Object& right) {
    const zend_object_handlers& handlers = *value_for(left).handlers;
    if (!is_custom(handlers, &zend_object_handlers::compare_objects)) return std::nullopt;
    int order = 1;
    if (handlers.compare_objects != value_for(right).handlers->compare_objects) return order;
    run_extension(
        [&] { order = handlers.compare_objects(Call::current().lend(left), Call::current().lend(right)); });
    return ZEND_NORMALIZE_BOOL(order);
}

} // namespace calf::zend

zend_object_handlers* zend_get_std_object_handlers() {
    return const_cast<zend_object_handlers*>(&calf::zend::kStandardHandlers);
}
