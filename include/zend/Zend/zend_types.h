/* The basic types, and how functions are linked. */
#pragma once

/* Extensions count on php.h for these. */
#include <alloca.h>
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/types.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#include "../TSRM/TSRM.h"

#ifdef __cplusplus
#define BEGIN_EXTERN_C() extern "C" {
#define END_EXTERN_C() }
#else
#define BEGIN_EXTERN_C()
#define END_EXTERN_C()
#endif

#define ZEND_API __attribute__((visibility("default")))
#define ZEND_DLEXPORT ZEND_API
/* Declares a function of the classic API. Its link name has a prefix, so that it clashes with nothing in a
 * program that embeds calf. */
#define CALF_API(result, name, ...) ZEND_API result name(__VA_ARGS__) __asm__("calf_zend_" #name)
#define CALF_UNUSED __attribute__((unused))

#define zend_always_inline inline
#define zend_never_inline __attribute__((noinline))
#define EXPECTED(condition) __builtin_expect(!!(condition), 1)
#define UNEXPECTED(condition) __builtin_expect(!!(condition), 0)
#define ZEND_ASSERT assert
#define ZEND_STRL(text) (text), (sizeof(text) - 1)
#define ZEND_STRS(text) (text), (sizeof(text))
#define XtOffsetOf offsetof
#define ZEND_DEBUG 0
#define SIZEOF_INT __SIZEOF_INT__
#define SIZEOF_LONG __SIZEOF_LONG__
#define MAX_LENGTH_OF_LONG 21

#define SUCCESS 0
#define FAILURE (-1)

typedef unsigned char zend_bool;
typedef unsigned char zend_uchar;
typedef unsigned short zend_ushort;
typedef unsigned int zend_uint;
typedef unsigned long zend_ulong;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef intptr_t zend_intptr_t;
typedef uintptr_t zend_uintptr_t;

typedef struct _hashtable HashTable;
typedef struct _zend_class_entry zend_class_entry;
typedef struct _zend_object_handlers zend_object_handlers;
typedef struct _zend_function zend_function; /* Opaque. */
typedef unsigned int zend_object_handle;

typedef struct _zend_object_value {
    zend_object_handle handle;
    const zend_object_handlers* handlers;
} zend_object_value;

typedef union _zvalue_value {
    long lval;
    double dval;
    struct {
        char* val;
        int len;
    } str;
    HashTable* ht;
    zend_object_value obj;
} zvalue_value;

/* A zval from ALLOC_ZVAL() is the face of one of calf's reference boxes, which keeps the count and the flags
 * outside this struct: `*to = *from` leaves them alone. Any other zval, such as one on the stack, is loose.
 */
typedef struct _zval_struct {
    zvalue_value value;
    zend_uint calf_loose_count;
    zend_uchar type;
    zend_uchar calf_loose_is_ref;
    const void* calf_string; /* The engine's string, for as long as `val` points at its bytes. */
} zval;

#define IS_NULL 0
#define IS_LONG 1
#define IS_DOUBLE 2
#define IS_BOOL 3
#define IS_ARRAY 4
#define IS_OBJECT 5
#define IS_STRING 6
#define IS_RESOURCE 7
#define IS_CONSTANT 8 /* No zval has these two. */
#define IS_CONSTANT_AST 9
#define IS_CALLABLE 10 /* Only in arginfo. */
