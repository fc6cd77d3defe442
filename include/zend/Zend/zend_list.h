/* Resources. */
#pragma once

#include "zend_variables.h"

typedef struct _zend_rsrc_list_entry {
    void* ptr;
    int type;
    int refcount; /* Only for entries of the persistent list. */
} zend_rsrc_list_entry;

typedef void (*rsrc_dtor_func_t)(zend_rsrc_list_entry* rsrc);
#define ZEND_RSRC_DTOR_FUNC(name) void name(zend_rsrc_list_entry* rsrc)

BEGIN_EXTERN_C()
CALF_API(int, zend_register_list_destructors_ex, rsrc_dtor_func_t destructor,
         rsrc_dtor_func_t persistent_destructor, const char* type_name, int module_number);
CALF_API(int, zend_fetch_list_dtor_id, const char* type_name);
/* The new resource has one count, which ZVAL_RESOURCE() takes over. */
CALF_API(int, zend_list_insert, void* pointer, int type);
CALF_API(int, zend_list_addref, long id);
/* Gives back a count that no zval holds. If there is none, it closes the resource. */
CALF_API(int, zend_list_delete, long id);
CALF_API(void*, zend_list_find, long id, int* type);
CALF_API(const char*, zend_rsrc_list_get_rsrc_type, long id);
/* Takes `default_id` unless that is -1. Warns and returns null unless the type is one of those that follow.
 */
CALF_API(void*, zend_fetch_resource, zval** passed, int default_id, const char* type_name, int* found_type,
         int type_count, ...);
ZEND_API HashTable* calf_zend_persistent_list(void);
END_EXTERN_C()

static inline int zend_register_resource(zval* result, void* pointer, int type) {
    const int id = zend_list_insert(pointer, type);
    if (result != NULL) ZVAL_RESOURCE(result, id);
    return id;
}

#define ZEND_REGISTER_RESOURCE zend_register_resource
#define ZEND_VERIFY_RESOURCE(pointer) \
    if (!(pointer)) RETURN_FALSE
#define ZEND_FETCH_RESOURCE_NO_RETURN(pointer, c_type, passed, default_id, type_name, type) \
    ((pointer) = (c_type)zend_fetch_resource(passed, default_id, type_name, NULL, 1, type))
#define ZEND_FETCH_RESOURCE2_NO_RETURN(pointer, c_type, passed, default_id, type_name, type, other_type) \
    ((pointer) = (c_type)zend_fetch_resource(passed, default_id, type_name, NULL, 2, type, other_type))
#define ZEND_FETCH_RESOURCE(...) ZEND_VERIFY_RESOURCE(ZEND_FETCH_RESOURCE_NO_RETURN(__VA_ARGS__))
#define ZEND_FETCH_RESOURCE2(...) ZEND_VERIFY_RESOURCE(ZEND_FETCH_RESOURCE2_NO_RETURN(__VA_ARGS__))
