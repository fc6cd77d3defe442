/* Global constants. As in PHP 8, every name is case-sensitive. */
#pragma once

#include "zend_literals.h"

#define CONST_CS 1
#define CONST_PERSISTENT 2

BEGIN_EXTERN_C()
/* Takes over the contents of `value`. The size counts the NUL. */
ZEND_API void calf_zend_register_constant(const char* name, uint size, zval value, int flags,
                                          int module_number);
/* Returns whether it is defined. */
CALF_API(int, zend_get_constant, const char* name, uint length, zval* result);
END_EXTERN_C()

/* zend_register_long_constant() and the rest. */
#define CALF_DEFINE_REGISTRAR(type, parameters, value)                                               \
    static inline void zend_register_##type##_constant(                                              \
        const char* name, uint name_size CALF_PARAMETERS parameters, int flags, int module_number) { \
        calf_zend_register_constant(name, name_size, value, flags, module_number);                   \
    }
CALF_FOR_EACH_MEMBER(CALF_DEFINE_REGISTRAR)

#define CALF_CONSTANT(name, value, flags) \
    calf_zend_register_constant(name, (uint)strlen(name) + 1, value, flags, module_number)
#define REGISTER_NULL_CONSTANT(name, flags) CALF_CONSTANT(name, calf_zend_null(), flags)
#define REGISTER_BOOL_CONSTANT(name, flag, flags) CALF_CONSTANT(name, calf_zend_bool(flag), flags)
#define REGISTER_LONG_CONSTANT(name, number, flags) CALF_CONSTANT(name, calf_zend_long(number), flags)
#define REGISTER_DOUBLE_CONSTANT(name, number, flags) CALF_CONSTANT(name, calf_zend_double(number), flags)
#define REGISTER_STRING_CONSTANT(name, text, flags) CALF_CONSTANT(name, calf_zend_string(text, 1), flags)
#define REGISTER_STRINGL_CONSTANT(name, text, length, flags) \
    CALF_CONSTANT(name, calf_zend_stringl(text, length, 1), flags)
#define REGISTER_NS_LONG_CONSTANT(space, name, ...) REGISTER_LONG_CONSTANT(space "\\" name, __VA_ARGS__)
#define REGISTER_NS_DOUBLE_CONSTANT(space, name, ...) REGISTER_DOUBLE_CONSTANT(space "\\" name, __VA_ARGS__)
#define REGISTER_NS_STRING_CONSTANT(space, name, ...) REGISTER_STRING_CONSTANT(space "\\" name, __VA_ARGS__)
