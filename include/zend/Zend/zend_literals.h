/* Loose zvals, for the functions that take over a value's contents. These names are calf's own. */
#pragma once

#include "zend_variables.h"

static inline zval calf_zend_scalar(zend_uchar type, long number) {
    zval value;
    memset(&value, 0, sizeof value);
    value.type = type;
    value.value.lval = number;
    value.calf_loose_count = 1;
    return value;
}

#define calf_zend_null() calf_zend_scalar(IS_NULL, 0)
#define calf_zend_bool(flag) calf_zend_scalar(IS_BOOL, (flag) != 0)
#define calf_zend_long(number) calf_zend_scalar(IS_LONG, number)

static inline zval calf_zend_double(double number) {
    zval value = calf_zend_scalar(IS_DOUBLE, 0);
    value.value.dval = number;
    return value;
}

static inline zval calf_zend_resource(long id) {
    zval value = calf_zend_null();
    ZVAL_RESOURCE(&value, id);
    return value;
}

static inline zval calf_zend_stringl(const char* text, size_t length, int duplicate) {
    zval value = calf_zend_null();
    ZVAL_STRINGL(&value, text, length, duplicate);
    if (!duplicate) ++value.calf_loose_count;
    return value;
}

/* A caller that gives its text away may still point at it, so such a value goes into a box, which keeps it.
 */
#define CALF_NEEDS_BOX(value) ((value).calf_loose_count > 1)

static inline zval* calf_zend_boxed(zval value) {
    zval* box = calf_zend_new_zval();
    ZVAL_COPY_VALUE(box, &value);
    return box;
}

static inline zval calf_zend_string(const char* text, int duplicate) {
    return calf_zend_stringl(text, strlen(text), duplicate);
}

/* The API has families of functions, with a member for each type. These list the members: the end of the
 * name, the parameters that give the value, and the value. An element's string is copied if the caller says
 * so, and a member's always. */
/* clang-format off */
#define CALF_FOR_EACH_SCALAR(define)                        \
    define(null, (), calf_zend_null())                      \
    define(bool, (, long flag), calf_zend_bool(flag))       \
    define(long, (, long number), calf_zend_long(number))   \
    define(double, (, double number), calf_zend_double(number))
#define CALF_FOR_EACH_ELEMENT(define)                                                          \
    CALF_FOR_EACH_SCALAR(define)                                                               \
    define(resource, (, long id), calf_zend_resource(id))                                      \
    define(string, (, const char* text, int duplicate), calf_zend_string(text, duplicate))     \
    define(stringl, (, const char* text, uint length, int duplicate), calf_zend_stringl(text, length, duplicate))
#define CALF_FOR_EACH_MEMBER(define)                                  \
    CALF_FOR_EACH_SCALAR(define)                                      \
    define(string, (, const char* text), calf_zend_string(text, 1))   \
    define(stringl, (, const char* text, size_t size), calf_zend_stringl(text, size, 1))
/* clang-format on */
#define CALF_PARAMETERS(...) __VA_ARGS__
