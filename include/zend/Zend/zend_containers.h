/* Adding to arrays and objects. */
#pragma once

#include "zend_hash.h"
#include "zend_objects.h"

BEGIN_EXTERN_C()
CALF_API(int, array_init, zval* z);
/* Takes over the contents of `value`, and makes no box for them. */
ZEND_API int calf_zend_add(zval* array, calf_zend_key key, zval value);
END_EXTERN_C()

#define array_init_size(z, size) ((void)(size), array_init(z))

static inline int calf_zend_store(zval* array, calf_zend_key key, zval value) {
    zval* box;
    if (!CALF_NEEDS_BOX(value)) return calf_zend_add(array, key, value);
    box = calf_zend_boxed(value);
    if (calf_zend_hash_put(Z_ARRVAL_P(array), key, &box, sizeof box, NULL, 1) == SUCCESS) return SUCCESS;
    zval_ptr_dtor(&box);
    return FAILURE;
}

/* add_index_long(), add_assoc_string() and the rest. The size of a key counts its NUL. */
#define CALF_DEFINE_ADDERS(type, parameters, value)                                                   \
    static inline int add_index_##type(zval* array, ulong index CALF_PARAMETERS parameters) {         \
        return calf_zend_store(array, calf_zend_index_key(index), value);                             \
    }                                                                                                 \
    static inline int add_next_index_##type(zval* array CALF_PARAMETERS parameters) {                 \
        return calf_zend_store(array, calf_zend_next_key(), value);                                   \
    }                                                                                                 \
    static inline int add_assoc_##type(zval* array, const char* key CALF_PARAMETERS parameters) {     \
        return calf_zend_store(array, calf_zend_symbol_key(key, 0), value);                           \
    }                                                                                                 \
    static inline int add_assoc_##type##_ex(zval* array, const char* key,                             \
                                            uint size CALF_PARAMETERS parameters) {                   \
        return calf_zend_store(array, calf_zend_symbol_key(key, size), value);                        \
    }                                                                                                 \
    static inline int add_property_##type(zval* object, const char* key CALF_PARAMETERS parameters) { \
        return calf_zend_set_property(NULL, object, key, -1, value);                                  \
    }                                                                                                 \
    static inline int add_property_##type##_ex(zval* object, const char* key,                         \
                                               uint size CALF_PARAMETERS parameters) {                \
        return calf_zend_set_property(NULL, object, key, (int)size - 1, value);                       \
    }
CALF_FOR_EACH_ELEMENT(CALF_DEFINE_ADDERS)

#define add_index_unset add_index_null
#define add_next_index_unset add_next_index_null
#define add_assoc_unset add_assoc_null

/* These take over the caller's count. */
static inline int add_index_zval(zval* array, ulong index, zval* z) {
    return zend_hash_index_update(Z_ARRVAL_P(array), index, &z, sizeof z, NULL);
}

static inline int add_next_index_zval(zval* array, zval* z) {
    return zend_hash_next_index_insert(Z_ARRVAL_P(array), &z, sizeof z, NULL);
}

static inline int add_assoc_zval_ex(zval* array, const char* key, uint size, zval* z) {
    return zend_symtable_update(Z_ARRVAL_P(array), key, size, &z, sizeof z, NULL);
}

#define add_assoc_zval(array, key, z) add_assoc_zval_ex(array, key, 0, z)

/* As in PHP 5, this one leaves the caller its count. */
static inline int add_property_zval_ex(zval* object, const char* key, uint size, zval* z) {
    return calf_zend_write_property(NULL, object, key, (int)size - 1, z);
}

#define add_property_zval(object, key, z) add_property_zval_ex(object, key, 0, z)
