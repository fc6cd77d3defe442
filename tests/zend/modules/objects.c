/* Resources, classes, storage and object handlers. */
#include "probe.h"

static int ticket_type;
static zend_class_entry *counter_class, *bag_class, *note_class;
static zend_object_handlers counter_handlers, bag_handlers;

static ZEND_RSRC_DTOR_FUNC(tear_ticket) {
    php_printf("tear %s\n", (char*)rsrc->ptr);
    efree(rsrc->ptr);
}

PHP_FUNCTION(ticket) {
    char* name;
    int length;
    TAKE("s", &name, &length);
    ZEND_REGISTER_RESOURCE(return_value, estrdup(name), ticket_type);
}

PHP_FUNCTION(ticket_name) {
    zval* resource;
    char* name;
    TAKE("z", &resource);
    ZEND_FETCH_RESOURCE(name, char*, &resource, -1, "ticket", ticket_type)
    RETURN_STRING(name, 1)
}

PHP_FUNCTION(ticket_hold) {
    zval* resource;
    TAKE("r", &resource);
    zend_list_addref(Z_LVAL_P(resource));
    RETURN_LONG(Z_LVAL_P(resource));
}

PHP_FUNCTION(ticket_again) {
    long id;
    TAKE("l", &id);
    zend_list_addref(id);
    RETURN_RESOURCE(id);
}

PHP_FUNCTION(ticket_delete) {
    zval* id;
    TAKE("z", &id);
    RETURN_BOOL(zend_list_delete(Z_LVAL_P(id)) == SUCCESS);
}

typedef struct {
    zend_object std;
    long count;
    zval* held;
} storage;

static storage* storage_of(zval* object) {
    return zend_object_store_get_object(object);
}

static void free_storage(void* data) {
    storage* self = data;
    php_printf("free %s %ld\n", self->std.ce->name, self->count);
    zval_ptr_dtor(&self->held);
    zend_object_std_dtor(&self->std);
    efree(self);
}

static zend_object_value create(zend_class_entry* ce) {
    zend_object_value value;
    storage* self = ecalloc(1, sizeof *self);
    zend_object_std_init(&self->std, ce);
    object_properties_init(&self->std, ce);
    MAKE_STD_ZVAL(self->held);
    array_init(self->held);
    value.handle = zend_objects_store_put(self, (zend_objects_store_dtor_t)zend_objects_destroy_object,
                                          free_storage, NULL);
    value.handlers = instanceof_function(ce, bag_class) ? &bag_handlers : &counter_handlers;
    return value;
}

static zend_object_value clone_counter(zval* object) {
    zend_object_value value = create(Z_OBJCE_P(object));
    storage* copy = zend_object_store_get_object_by_handle(value.handle);
    zend_objects_clone_members(&copy->std, value, &storage_of(object)->std, Z_OBJ_HANDLE_P(object));
    copy->count = storage_of(object)->count + 100;
    return value;
}

static int compare_counters(zval* left, zval* right) {
    return ZEND_NORMALIZE_BOOL(storage_of(left)->count - storage_of(right)->count);
}

PHP_METHOD(Counter, __construct) {
    TAKE("|l", &storage_of(getThis())->count);
}

PHP_METHOD(Counter, add) {
    zval *self, *step, *made;
    if (zend_parse_method_parameters(ZEND_NUM_ARGS(), getThis(), "O", &self, counter_class) == FAILURE)
        return;
    step = zend_read_property(counter_class, self, ZEND_STRL("step"), 0);
    storage_of(self)->count += Z_LVAL_P(step);
    made = zend_read_static_property(counter_class, ZEND_STRL("additions"), 0);
    zend_update_static_property_long(counter_class, ZEND_STRL("additions"), Z_LVAL_P(made) + 1);
    RETURN_ZVAL(self, 1, 0);
}

PHP_METHOD(Counter, count) {
    RETURN_LONG(storage_of(getThis())->count);
}

PHP_METHOD(Counter, hold) {
    zval* value;
    TAKE("z", &value);
    Z_ADDREF_P(value);
    add_next_index_zval(storage_of(getThis())->held, value);
    RETURN_ZVAL(storage_of(getThis())->held, 1, 0);
}

PHP_METHOD(Counter, make) {
    object_init_ex(return_value, EG(called_scope));
    storage_of(return_value)->count = 7;
}

PHP_METHOD(Counter, twin) {
    Z_TYPE_P(return_value) = IS_OBJECT;
    Z_OBJVAL_P(return_value) = Z_OBJ_HT_P(getThis())->clone_obj(getThis());
}

/* A class with no storage, and a constructor in the oldest style. */
PHP_METHOD(Note, Note) {
    zval* lines;
    MAKE_STD_ZVAL(lines);
    array_init(lines);
    zend_update_property(note_class, getThis(), ZEND_STRL("lines"), lines);
    zval_ptr_dtor(&lines);
}

PHP_METHOD(Note, write) {
    char* line;
    int length;
    zval* lines = zend_read_property(note_class, getThis(), ZEND_STRL("lines"), 0);
    TAKE("s", &line, &length);
    zend_update_property_stringl(note_class, getThis(), ZEND_STRL("last"), line, length);
    zend_read_property(note_class, getThis(), ZEND_STRL("last"), 0);
    add_next_index_stringl(lines, line, length, 1);
}

PHP_METHOD(Note, __toString) {
    RETURN_ZVAL(zend_read_property(note_class, getThis(), ZEND_STRL("last"), 0), 1, 0);
}

PHP_FUNCTION(stamp) {
    zval *object, *value;
    TAKE("oz", &object, &value);
    Z_ADDREF_P(value);
    zend_hash_update(Z_OBJPROP_P(object), "stamp", sizeof "stamp", &value, sizeof value, NULL);
    zend_hash_del(Z_OBJPROP_P(object), ZEND_STRS("draft"));
}

/* A class that does everything through handlers. Its properties and its offsets are the same. */

static HashTable* items_of(zval* object) {
    return Z_ARRVAL_P(storage_of(object)->held);
}

static zval** find_item(zval* object, zval* name) {
    zval** item = NULL;
    zend_symtable_find(items_of(object), Z_STRVAL_P(name), Z_STRLEN_P(name) + 1, (void**)&item);
    return item;
}

static zval* read_offset(zval* object, zval* name, int type) {
    zval** item = find_item(object, name);
    return item != NULL ? *item : zend_get_std_object_handlers()->read_property(object, name, type, NULL);
}

static void write_offset(zval* object, zval* name, zval* value) {
    Z_ADDREF_P(value);
    if (name == NULL) {
        add_next_index_zval(storage_of(object)->held, value);
    } else {
        add_assoc_zval(storage_of(object)->held, Z_STRVAL_P(name), value);
    }
}

static int has_offset(zval* object, zval* name, int checks_empty) {
    zval** item = find_item(object, name);
    return item != NULL && (!checks_empty || zend_is_true(*item));
}

static void unset_offset(zval* object, zval* name) {
    zend_symtable_del(items_of(object), Z_STRVAL_P(name), Z_STRLEN_P(name) + 1);
}

static zval* read_item(zval* object, zval* name, int type, const zend_literal* key CALF_UNUSED) {
    return read_offset(object, name, type);
}

static void write_item(zval* object, zval* name, zval* value, const zend_literal* key CALF_UNUSED) {
    write_offset(object, name, value);
}

static int count_items(zval* object, long* count) {
    *count = zend_hash_num_elements(items_of(object));
    return SUCCESS;
}

static int cast_bag(zval* object, zval* result, int type) {
    if (type != IS_STRING) return FAILURE;
    ZVAL_STRING(result, zend_hash_num_elements(items_of(object)) > 0 ? "a bag" : "an empty bag", 1);
    return SUCCESS;
}

/* clang-format off */
static const zend_function_entry counter_methods[] = {
    PHP_ME(Counter, __construct, NULL, ZEND_ACC_PUBLIC | ZEND_ACC_CTOR)
    PHP_ME(Counter, add, NULL, ZEND_ACC_PUBLIC)
    PHP_ME(Counter, count, NULL, ZEND_ACC_PUBLIC)
    PHP_ME(Counter, hold, NULL, ZEND_ACC_PUBLIC | ZEND_ACC_FINAL)
    PHP_ME(Counter, make, NULL, ZEND_ACC_PUBLIC | ZEND_ACC_STATIC)
    PHP_ME(Counter, twin, NULL, ZEND_ACC_PUBLIC)
    PHP_MALIAS(Counter, secret, count, NULL, ZEND_ACC_PRIVATE)
    PHP_FE_END
};

static const zend_function_entry note_methods[] = {
    PHP_ME(Note, Note, NULL, ZEND_ACC_PUBLIC)
    PHP_ME(Note, write, NULL, ZEND_ACC_PUBLIC)
    PHP_ME(Note, __toString, NULL, ZEND_ACC_PUBLIC)
    PHP_FE_END
};

static const zend_function_entry writable_methods[] = {
    PHP_ABSTRACT_ME(Writable, write, NULL)
    PHP_FE_END
};

static const zend_function_entry functions[] = {
    PHP_FE(ticket, NULL)
    PHP_FE(ticket_name, NULL)
    PHP_FE(ticket_hold, NULL)
    PHP_FE(ticket_again, NULL)
    PHP_FE(ticket_delete, NULL)
    PHP_FE(stamp, NULL)
    PHP_FE_END
};
/* clang-format on */

static void register_counter(void) {
    zend_class_entry ce;
    INIT_CLASS_ENTRY(ce, "Counter", counter_methods);
    ce.create_object = create;
    counter_class = zend_register_internal_class(&ce);
    zend_class_implements(counter_class, 1, spl_ce_Countable);
    zend_declare_class_constant_string(counter_class, ZEND_STRL("UNIT"), "tick");
    zend_declare_property_long(counter_class, ZEND_STRL("step"), 1, ZEND_ACC_PROTECTED);
    zend_declare_property_long(counter_class, ZEND_STRL("additions"), 0, ZEND_ACC_PUBLIC | ZEND_ACC_STATIC);
    memcpy(&counter_handlers, zend_get_std_object_handlers(), sizeof counter_handlers);
    counter_handlers.clone_obj = clone_counter;
    counter_handlers.compare_objects = compare_counters;
}

static void register_note(void) {
    zend_class_entry ce, *writable;
    INIT_NS_CLASS_ENTRY(ce, "Probe", "Writable", writable_methods);
    writable = zend_register_internal_interface(&ce);
    INIT_CLASS_ENTRY(ce, "Note", note_methods);
    note_class = zend_register_internal_class(&ce);
    zend_class_implements(note_class, 1, writable);
    zend_declare_property_null(note_class, ZEND_STRL("lines"), ZEND_ACC_PRIVATE);
    zend_declare_property_string(note_class, ZEND_STRL("last"), "", ZEND_ACC_PUBLIC);
}

static void register_bag(void) {
    zend_class_entry ce;
    INIT_CLASS_ENTRY(ce, "Bag", NULL);
    bag_class = zend_register_internal_class(&ce);
    bag_class->create_object = create;
    bag_class->ce_flags |= ZEND_ACC_FINAL_CLASS;
    bag_handlers = std_object_handlers;
    bag_handlers.clone_obj = NULL;
    bag_handlers.read_property = read_item;
    bag_handlers.write_property = write_item;
    bag_handlers.read_dimension = read_offset;
    bag_handlers.write_dimension = write_offset;
    bag_handlers.has_dimension = has_offset;
    bag_handlers.unset_dimension = unset_offset;
    bag_handlers.count_elements = count_items;
    bag_handlers.get_properties = items_of;
    bag_handlers.cast_object = cast_bag;
}

static PHP_MINIT_FUNCTION(objects) {
    ticket_type = zend_register_list_destructors_ex(tear_ticket, NULL, "ticket", module_number);
    register_counter();
    register_note();
    register_bag();
    return SUCCESS;
}

MODULE(objects, PHP_MINIT(objects), NULL)
