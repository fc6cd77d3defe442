/* Conversions and operators, by the rules of PHP 8.5. */
#pragma once

#include "zend_variables.h"

typedef enum {
    CALF_ADD,
    CALF_SUBTRACT,
    CALF_MULTIPLY,
    CALF_DIVIDE,
    CALF_MODULO,
    CALF_POWER,
    CALF_SHIFT_LEFT,
    CALF_SHIFT_RIGHT,
    CALF_BITWISE_OR,
    CALF_BITWISE_AND,
    CALF_BITWISE_XOR,
    CALF_CONCAT,
    CALF_COMPARE,
    CALF_COMPARE_AS_STRINGS,
    CALF_COMPARE_AS_NUMBERS,
    CALF_IS_EQUAL,
    CALF_IS_NOT_EQUAL,
    CALF_IS_IDENTICAL,
    CALF_IS_NOT_IDENTICAL,
    CALF_IS_SMALLER,
    CALF_IS_SMALLER_OR_EQUAL,
    CALF_INCREMENT,
    CALF_DECREMENT
} calf_zend_operator;

#define CALF_IS_NUMBER 64 /* For convert_to_explicit_type(): an integer or a float. */

BEGIN_EXTERN_C()
CALF_API(void, convert_to_explicit_type, zval* z, int type);
/* `result` may be `left`, whose old value is then released. */
ZEND_API int calf_zend_operate(calf_zend_operator operation, zval* result, zval* left, zval* right);
CALF_API(int, zend_is_true, zval* z);
/* IS_LONG, IS_DOUBLE or 0. Trailing text is refused if `allows_errors` is 0, and noticed if it is -1. */
CALF_API(zend_uchar, is_numeric_string, const char* text, int length, long* integer, double* real,
         int allows_errors);
/* Reads a decimal number, in any locale. It takes no leading space, hex, "inf" or "nan". */
ZEND_API double calf_zend_strtod(const char* text, const char** end);
CALF_API(long, zend_dval_to_lval, double number);
CALF_API(const char*, zend_get_type_by_const, int type);
CALF_API(int, zend_binary_strcmp, const char* left, uint left_length, const char* right, uint right_length);
CALF_API(int, zend_binary_strcasecmp, const char* left, uint left_length, const char* right,
         uint right_length);
CALF_API(char*, zend_str_tolower_copy, char* target, const char* source, uint length);
END_EXTERN_C()

#define zval_is_true zend_is_true
#define i_zend_is_true zend_is_true
#define zend_zval_type_name(z) zend_get_type_by_const(Z_TYPE_P(z))
#define zend_strtod(text, end) calf_zend_strtod(text, (const char**)(end))
#define zend_isnan isnan
#define zend_isinf isinf
#define zend_finite isfinite
#define ZEND_NORMALIZE_BOOL(number) ((number) > 0 ? 1 : (number) < 0 ? -1 : 0)

static inline void zend_str_tolower(char* text, uint length) {
    zend_str_tolower_copy(text, text, length);
}

static inline char* zend_str_tolower_dup(const char* text, uint length) {
    return zend_str_tolower_copy((char*)safe_emalloc(1, length, 1), text, length);
}

static inline char* zend_memnstr(char* text, const char* needle, int length, const char* end) {
    for (; end - text >= length; ++text) {
        if (memcmp(text, needle, (size_t)length) == 0) return text;
    }
    return NULL;
}

#define convert_to_null(z) convert_to_explicit_type(z, IS_NULL)
#define convert_to_boolean(z) convert_to_explicit_type(z, IS_BOOL)
#define convert_to_long(z) convert_to_explicit_type(z, IS_LONG)
#define convert_to_double(z) convert_to_explicit_type(z, IS_DOUBLE)
#define convert_to_string(z) convert_to_explicit_type(z, IS_STRING)
#define convert_to_array(z) convert_to_explicit_type(z, IS_ARRAY)
#define convert_to_object(z) convert_to_explicit_type(z, IS_OBJECT)
#define convert_scalar_to_number(z) convert_to_explicit_type(z, CALF_IS_NUMBER)

static inline void convert_to_long_base(zval* z, int base) {
    long number;
    if (Z_TYPE_P(z) != IS_STRING) {
        convert_to_long(z);
        return;
    }
    number = strtol(z->value.str.val, NULL, base);
    zval_dtor(z);
    ZVAL_LONG(z, number);
}

static inline void convert_to_explicit_type_ex(zval** place, int type) {
    if (Z_TYPE_PP(place) == type) return;
    SEPARATE_ZVAL_IF_NOT_REF(place);
    convert_to_explicit_type(*place, type);
}

#define convert_to_null_ex(place) convert_to_explicit_type_ex(place, IS_NULL)
#define convert_to_boolean_ex(place) convert_to_explicit_type_ex(place, IS_BOOL)
#define convert_to_long_ex(place) convert_to_explicit_type_ex(place, IS_LONG)
#define convert_to_double_ex(place) convert_to_explicit_type_ex(place, IS_DOUBLE)
#define convert_to_string_ex(place) convert_to_explicit_type_ex(place, IS_STRING)
#define convert_to_array_ex(place) convert_to_explicit_type_ex(place, IS_ARRAY)
#define convert_to_object_ex(place) convert_to_explicit_type_ex(place, IS_OBJECT)
#define convert_scalar_to_number_ex(place) convert_to_explicit_type_ex(place, CALF_IS_NUMBER)

static inline void zend_make_printable_zval(zval* z, zval* copy, int* uses_copy) {
    *uses_copy = Z_TYPE_P(z) != IS_STRING;
    if (!*uses_copy) return;
    ZVAL_ZVAL(copy, z, 1, 0);
    convert_to_string(copy);
}

/* These are functions, since extensions pass them around. */
#define CALF_OPERATOR(name, operation)                              \
    static inline int name(zval* result, zval* left, zval* right) { \
        return calf_zend_operate(operation, result, left, right);   \
    }

CALF_OPERATOR(add_function, CALF_ADD)
CALF_OPERATOR(sub_function, CALF_SUBTRACT)
CALF_OPERATOR(mul_function, CALF_MULTIPLY)
CALF_OPERATOR(div_function, CALF_DIVIDE)
CALF_OPERATOR(mod_function, CALF_MODULO)
CALF_OPERATOR(pow_function, CALF_POWER)
CALF_OPERATOR(shift_left_function, CALF_SHIFT_LEFT)
CALF_OPERATOR(shift_right_function, CALF_SHIFT_RIGHT)
CALF_OPERATOR(bitwise_or_function, CALF_BITWISE_OR)
CALF_OPERATOR(bitwise_and_function, CALF_BITWISE_AND)
CALF_OPERATOR(bitwise_xor_function, CALF_BITWISE_XOR)
CALF_OPERATOR(concat_function, CALF_CONCAT)
CALF_OPERATOR(compare_function, CALF_COMPARE)
CALF_OPERATOR(string_compare_function, CALF_COMPARE_AS_STRINGS)
CALF_OPERATOR(numeric_compare_function, CALF_COMPARE_AS_NUMBERS)
CALF_OPERATOR(is_equal_function, CALF_IS_EQUAL)
CALF_OPERATOR(is_not_equal_function, CALF_IS_NOT_EQUAL)
CALF_OPERATOR(is_identical_function, CALF_IS_IDENTICAL)
CALF_OPERATOR(is_not_identical_function, CALF_IS_NOT_IDENTICAL)
CALF_OPERATOR(is_smaller_function, CALF_IS_SMALLER)
CALF_OPERATOR(is_smaller_or_equal_function, CALF_IS_SMALLER_OR_EQUAL)

#define fast_add_function add_function
#define increment_function(z) calf_zend_operate(CALF_INCREMENT, z, z, z)
#define decrement_function(z) calf_zend_operate(CALF_DECREMENT, z, z, z)
