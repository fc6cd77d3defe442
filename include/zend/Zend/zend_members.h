/* Declaring, reading and writing the constants and properties of classes. Lengths leave the NUL out. */
#pragma once

#include "zend_objects.h"

BEGIN_EXTERN_C()
/* These two take over the contents of `value`. */
ZEND_API int calf_zend_declare_property(zend_class_entry* ce, const char* name, int length, zval value,
                                        int flags);
ZEND_API int calf_zend_declare_constant(zend_class_entry* ce, const char* name, int length, zval value);

/* The result is lent until the running function returns. A null `object` reads a static property. */
CALF_API(zval*, zend_read_property, zend_class_entry* scope, zval* object, const char* name, int length,
         zend_bool silent);
/* `class_name` gets null for a public property, and "*" for a protected one. */
CALF_API(int, zend_unmangle_property_name, const char* mangled, int length, const char** class_name,
         const char** name);
END_EXTERN_C()

/* The contents of a box, whose count this takes over. */
static inline zval calf_zend_unboxed(zval* z) {
    zval value = calf_zend_null();
    ZVAL_ZVAL(&value, z, 1, 1);
    return value;
}

/* zend_declare_property_long(), zend_update_property_string() and the rest. */
#define CALF_DEFINE_MEMBER_FUNCTIONS(type, parameters, value)                                              \
    static inline int zend_declare_property_##type(zend_class_entry* ce, const char* name,                 \
                                                   int length CALF_PARAMETERS parameters, int flags) {     \
        return calf_zend_declare_property(ce, name, length, value, flags);                                 \
    }                                                                                                      \
    static inline int zend_declare_class_constant_##type(zend_class_entry* ce, const char* name,           \
                                                         int length CALF_PARAMETERS parameters) {          \
        return calf_zend_declare_constant(ce, name, length, value);                                        \
    }                                                                                                      \
    static inline int zend_update_property_##type(zend_class_entry* scope, zval* object, const char* name, \
                                                  int length CALF_PARAMETERS parameters) {                 \
        return calf_zend_set_property(scope, object, name, length, value);                                 \
    }                                                                                                      \
    static inline int zend_update_static_property_##type(zend_class_entry* scope, const char* name,        \
                                                         int length CALF_PARAMETERS parameters) {          \
        return calf_zend_set_property(scope, NULL, name, length, value);                                   \
    }
CALF_FOR_EACH_MEMBER(CALF_DEFINE_MEMBER_FUNCTIONS)

static inline int zend_declare_property(zend_class_entry* ce, const char* name, int length, zval* z,
                                        int flags) {
    return calf_zend_declare_property(ce, name, length, calf_zend_unboxed(z), flags);
}

static inline int zend_declare_class_constant(zend_class_entry* ce, const char* name, int length, zval* z) {
    return calf_zend_declare_constant(ce, name, length, calf_zend_unboxed(z));
}

#define zend_update_property calf_zend_write_property
#define zend_read_static_property(scope, ...) zend_read_property(scope, NULL, __VA_ARGS__)
#define zend_update_static_property(scope, ...) calf_zend_write_property(scope, NULL, __VA_ARGS__)
