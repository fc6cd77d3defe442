/* Formatting, with the C library's conversions. */
#pragma once

#include "Zend/zend.h"

BEGIN_EXTERN_C()
/* Into memory from emalloc(). A `limit` of 0 is none. Returns the length. */
CALF_API(int, vspprintf, char** result, size_t limit, const char* format, va_list arguments);
CALF_API(int, spprintf, char** result, size_t limit, const char* format, ...);
/* As snprintf(), but returns the length that fitted. */
CALF_API(int, slprintf, char* buffer, size_t size, const char* format, ...);
END_EXTERN_C()

#define zend_spprintf spprintf
#define zend_vspprintf vspprintf

static inline size_t php_strlcpy(char* target, const char* source, size_t size) {
    return (size_t)snprintf(target, size, "%s", source);
}

static inline size_t php_strlcat(char* target, const char* source, size_t size) {
    const char* end = (const char*)memchr(target, '\0', size);
    const size_t used = end != NULL ? (size_t)(end - target) : size;
    return used + php_strlcpy(target + used, source, size - used);
}

#define strlcpy php_strlcpy
#define strlcat php_strlcat
