/* Classes, the storage of their instances, and object handlers. */
#pragma once

#include "zend_hash.h"
#include "zend_literals.h"

#define ZEND_ACC_STATIC 0x01
#define ZEND_ACC_ABSTRACT 0x02
#define ZEND_ACC_FINAL 0x04
#define ZEND_ACC_IMPLICIT_ABSTRACT_CLASS 0x10
#define ZEND_ACC_EXPLICIT_ABSTRACT_CLASS 0x20
#define ZEND_ACC_FINAL_CLASS 0x40
#define ZEND_ACC_INTERFACE 0x80
#define ZEND_ACC_PUBLIC 0x100
#define ZEND_ACC_PROTECTED 0x200
#define ZEND_ACC_PRIVATE 0x400
#define ZEND_ACC_CTOR 0x2000
#define ZEND_ACC_DTOR 0x4000
#define ZEND_ACC_CLONE 0x8000
#define ZEND_ACC_ALLOW_STATIC 0x10000 /* PHP 8 calls no method statically that is not static. */
#define ZEND_ACC_DEPRECATED 0x40000

#define ZEND_INTERNAL_CLASS 1
#define ZEND_USER_CLASS 2
#define BP_VAR_R 0
#define BP_VAR_W 1
#define BP_VAR_RW 2
#define BP_VAR_IS 3

struct _zend_class_entry {
    char type;
    const char* name;
    zend_uint name_length;
    zend_class_entry* parent;
    zend_uint ce_flags;
    HashTable function_table;     /* It can only be searched. */
    HashTable default_properties; /* Empty, since an object has its defaults before it gets storage. */
    zend_function* constructor;
    zend_object_value (*create_object)(zend_class_entry* ce);
    const struct _zend_function_entry* builtin_functions;
};

/* The start of an object's storage. The engine keeps the properties: see Z_OBJPROP(). */
typedef struct _zend_object {
    zend_class_entry* ce;
    HashTable* properties;
} zend_object;

typedef struct _zend_literal zend_literal; /* Handlers always get null for it. */

typedef zend_object_value (*zend_object_clone_obj_t)(zval* object);
typedef zval* (*zend_object_read_property_t)(zval* object, zval* name, int type, const zend_literal* key);
typedef void (*zend_object_write_property_t)(zval* object, zval* name, zval* value, const zend_literal* key);
typedef int (*zend_object_has_property_t)(zval* object, zval* name, int test, const zend_literal* key);
typedef void (*zend_object_unset_property_t)(zval* object, zval* name, const zend_literal* key);

struct _zend_object_handlers {
    zend_object_clone_obj_t clone_obj;
    zend_object_read_property_t read_property;
    zend_object_write_property_t write_property;
    zend_object_has_property_t has_property;
    zend_object_unset_property_t unset_property;
    zval** (*get_property_ptr_ptr)(zval* object, zval* name, int type, const zend_literal* key);
    zval* (*read_dimension)(zval* object, zval* offset, int type);
    void (*write_dimension)(zval* object, zval* offset, zval* value);
    int (*has_dimension)(zval* object, zval* offset, int checks_empty);
    void (*unset_dimension)(zval* object, zval* offset);
    HashTable* (*get_properties)(zval* object);
    HashTable* (*get_debug_info)(zval* object, int* is_temporary);
    int (*compare_objects)(zval* left, zval* right);
    int (*cast_object)(zval* object, zval* result, int type);
    int (*count_elements)(zval* object, long* count);
};

typedef void (*zend_objects_store_dtor_t)(void* storage, zend_object_handle handle);
typedef void (*zend_objects_free_object_storage_t)(void* storage);
typedef void (*zend_objects_store_clone_t)(void* storage, void** copy);

BEGIN_EXTERN_C()
/* The class is linked when MINIT ends, or when it is first used. Until then it takes more members. */
CALF_API(zend_class_entry*, zend_register_internal_class_ex, zend_class_entry* ce, zend_class_entry* parent,
         const char* parent_name);
CALF_API(void, zend_class_implements, zend_class_entry* ce, int count, ...);
CALF_API(int, zend_register_class_alias_ex, const char* name, int length, zend_class_entry* ce);
/* Null if there is no such class. This one does not autoload. */
ZEND_API zend_class_entry* calf_zend_class(const char* name);
CALF_API(int, zend_lookup_class, const char* name, int length, zend_class_entry*** result);
CALF_API(zend_class_entry*, zend_get_class_entry, const zval* object);
CALF_API(zend_bool, instanceof_function, const zend_class_entry* ce, const zend_class_entry* ancestor);

CALF_API(int, object_init_ex, zval* z, zend_class_entry* ce);
CALF_API(zend_object_handle, zend_objects_store_put, void* storage, zend_objects_store_dtor_t destruct,
         zend_objects_free_object_storage_t free_storage, zend_objects_store_clone_t clone);
CALF_API(void*, zend_object_store_get_object_by_handle, zend_object_handle handle);
CALF_API(void, zend_objects_store_add_ref_by_handle, zend_object_handle handle);
CALF_API(void, zend_objects_store_del_ref_by_handle, zend_object_handle handle);
CALF_API(void, zend_objects_destroy_object, zend_object* storage, zend_object_handle handle);
CALF_API(zend_object_value, zend_objects_clone_obj, zval* object);
CALF_API(zend_object_value, zend_objects_store_clone_obj, zval* object);
CALF_API(void, zend_objects_clone_members, zend_object* copy, zend_object_value copy_value,
         zend_object* original, zend_object_handle original_handle);
CALF_API(zend_object_handlers*, zend_get_std_object_handlers, void);
CALF_API(HashTable*, zend_std_get_properties, zval* object);

/* Leaves the caller its count on `value`. A null `object` means a static property, and a negative `length` a
 * C string. */
ZEND_API int calf_zend_write_property(zend_class_entry* scope, zval* object, const char* name, int length,
                                      zval* value);
END_EXTERN_C()

#define std_object_handlers (*zend_get_std_object_handlers())
#define zend_std_read_property (std_object_handlers.read_property)
#define zend_std_write_property (std_object_handlers.write_property)
#define zend_std_has_property (std_object_handlers.has_property)
#define zend_std_unset_property (std_object_handlers.unset_property)
#define zend_std_cast_object_tostring (std_object_handlers.cast_object)
#define zend_standard_class_def calf_zend_class("stdClass")
#define object_init(z) object_init_ex(z, zend_standard_class_def)
#define zend_register_internal_class(ce) zend_register_internal_class_ex(ce, NULL, NULL)
#define zend_register_class_alias(name, ce) zend_register_class_alias_ex(name, (int)strlen(name), ce)
#define zend_object_store_get_object(z) zend_object_store_get_object_by_handle(Z_OBJ_HANDLE_P(z))
#define zend_objects_get_address(z) ((zend_object*)zend_object_store_get_object(z))
#define zend_objects_store_add_ref(z) zend_objects_store_add_ref_by_handle(Z_OBJ_HANDLE_P(z))
#define zend_objects_store_del_ref(z) zend_objects_store_del_ref_by_handle(Z_OBJ_HANDLE_P(z))
#define HASH_OF(z) \
    (Z_TYPE_P(z) == IS_ARRAY ? Z_ARRVAL_P(z) : Z_TYPE_P(z) == IS_OBJECT ? Z_OBJPROP_P(z) : NULL)

static inline void calf_zend_init_class(zend_class_entry* ce, const char* name, size_t length,
                                        const struct _zend_function_entry* methods) {
    memset(ce, 0, sizeof *ce);
    ce->name = name;
    ce->name_length = (zend_uint)length;
    ce->builtin_functions = methods;
}

#define ZEND_NS_NAME(space, name) space "\\" name
#define INIT_CLASS_ENTRY_EX(ce, name, length, methods) \
    { calf_zend_init_class(&(ce), name, length, methods); }
#define INIT_CLASS_ENTRY(ce, name, methods) INIT_CLASS_ENTRY_EX(ce, name, strlen(name), methods)
#define INIT_NS_CLASS_ENTRY(ce, space, name, methods) INIT_CLASS_ENTRY(ce, ZEND_NS_NAME(space, name), methods)

static inline zend_class_entry* zend_register_internal_interface(zend_class_entry* ce) {
    ce->ce_flags |= ZEND_ACC_INTERFACE;
    return zend_register_internal_class(ce);
}

/* Returns 1, which says that the name is not to be freed. */
static inline int zend_get_object_classname(const zval* object, const char** name, zend_uint* length) {
    *name = Z_OBJCE_P(object)->name;
    *length = Z_OBJCE_P(object)->name_length;
    return 1;
}

static inline void zend_object_std_init(zend_object* storage, zend_class_entry* ce) {
    storage->ce = ce;
    storage->properties = NULL;
}

/* The engine has given the object its defaults by now, so only the class is left to note. */
static inline void object_properties_init(zend_object* storage, zend_class_entry* ce) {
    storage->ce = ce;
}

static inline void zend_object_std_dtor(zend_object* storage) {
    if (storage->properties == NULL) return;
    zend_hash_destroy(storage->properties);
    FREE_HASHTABLE(storage->properties);
    storage->properties = NULL;
}

static inline void zend_objects_free_object_storage(zend_object* storage) {
    zend_object_std_dtor(storage);
    efree(storage);
}

static inline zend_object_value zend_objects_new(zend_object** storage, zend_class_entry* ce) {
    zend_object_value value;
    *storage = (zend_object*)emalloc(sizeof **storage);
    zend_object_std_init(*storage, ce);
    value.handle = zend_objects_store_put(
        *storage, NULL, (zend_objects_free_object_storage_t)zend_objects_free_object_storage, NULL);
    value.handlers = zend_get_std_object_handlers();
    return value;
}

/* Takes over the contents of `value`. */
static inline int calf_zend_set_property(zend_class_entry* scope, zval* object, const char* name, int length,
                                         zval value) {
    zval* z = CALF_NEEDS_BOX(value) ? calf_zend_boxed(value) : &value;
    const int status = calf_zend_write_property(scope, object, name, length, z);
    if (z == &value) {
        zval_dtor(z);
    } else {
        zval_ptr_dtor(&z);
    }
    return status;
}
