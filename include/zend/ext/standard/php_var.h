/* Printing and encoding, through the functions that scripts use. */
#pragma once

#include "../../Zend/zend_interfaces.h"

#define CALF_PRINT(function, z, level) \
    ((void)(level), zend_call_method_with_1_params(NULL, NULL, NULL, function, NULL, z))
#define php_var_dump(place, level) ((void)CALF_PRINT("var_dump", *(place), level))
#define php_var_export(place, level) ((void)CALF_PRINT("var_export", *(place), level))
#define zend_print_zval_r(z, indent) ((void)CALF_PRINT("print_r", z, indent))

/* What a function of one string gives, in memory from emalloc(); null if that is no string. `length` may be
 * null. */
static inline char* calf_zend_filter_text(const char* function, const void* bytes, int size, int* length) {
    zval argument = calf_zend_stringl((const char*)bytes, (size_t)size, 0);
    zval* result = NULL;
    char* text = NULL;
    if (zend_call_method_with_1_params(NULL, NULL, NULL, function, &result, &argument) == NULL) return NULL;
    if (Z_TYPE_P(result) == IS_STRING) text = estrndup(Z_STRVAL_P(result), (size_t)Z_STRLEN_P(result));
    if (text != NULL && length != NULL) *length = Z_STRLEN_P(result);
    zval_ptr_dtor(&result);
    return text;
}
