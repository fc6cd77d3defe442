/* Calling PHP code, and the executor's globals. */
#pragma once

#include "zend_errors.h"
#include "zend_list.h"
#include "zend_objects.h"

typedef struct _zend_fcall_info {
    size_t size;
    HashTable* function_table;
    zval* function_name; /* Any callable. */
    HashTable* symbol_table;
    zval** retval_ptr_ptr;
    zend_uint param_count;
    zval*** params;
    zval* object_ptr;
    zend_bool no_separation;
} zend_fcall_info;

/* A call uses this only if it has no `function_name`. */
typedef struct _zend_fcall_info_cache {
    zend_bool initialized;
    zend_function* function_handler;
    zend_class_entry* calling_scope;
    zend_class_entry* called_scope;
    zval* object_ptr;
} zend_fcall_info_cache;

static const zend_fcall_info empty_fcall_info CALF_UNUSED = {0, NULL, NULL, NULL, NULL, 0, NULL, NULL, 0};
static const zend_fcall_info_cache empty_fcall_info_cache CALF_UNUSED = {0, NULL, NULL, NULL, NULL};

#define ZEND_FCI_INITIALIZED(call) ((call).size != 0)
#define IS_CALLABLE_CHECK_SYNTAX_ONLY 1
#define IS_CALLABLE_CHECK_SILENT 8

BEGIN_EXTERN_C()
/* If the callee throws, this succeeds with a null result, and EG(exception) is set. */
CALF_API(int, zend_call_function, zend_fcall_info* call, zend_fcall_info_cache* cache);
CALF_API(int, call_user_function, HashTable* functions, zval** object, zval* callable, zval* result,
         zend_uint count, zval** arguments);
CALF_API(int, call_user_function_ex, HashTable* functions, zval** object, zval* callable, zval** result,
         zend_uint count, zval*** arguments, int no_separation, HashTable* symbols);
/* `name` and `error` may be null, and get memory from emalloc(). */
CALF_API(int, zend_fcall_info_init, zval* callable, uint flags, zend_fcall_info* call,
         zend_fcall_info_cache* cache, char** name, char** error);
/* Lends the elements of `array` as the arguments. Null frees the list. */
CALF_API(int, zend_fcall_info_args, zend_fcall_info* call, zval* array);
CALF_API(int, zend_fcall_info_call, zend_fcall_info* call, zend_fcall_info_cache* cache, zval** result,
         zval* array);

ZEND_API zval* calf_zend_exception(void);
ZEND_API zval* calf_zend_uninitialized(void);
ZEND_API HashTable* calf_zend_function_table(void);
ZEND_API HashTable* calf_zend_class_table(void);
ZEND_API zend_class_entry* calf_zend_scope(int is_late_bound);
END_EXTERN_C()

static inline zend_bool zend_is_callable(zval* callable, uint flags, char** name) {
    zend_fcall_info call;
    return zend_fcall_info_init(callable, flags, &call, NULL, name, NULL) == SUCCESS;
}

static inline int zend_fcall_info_argp(zend_fcall_info* call, int count, zval*** places) {
    zend_fcall_info_args(call, NULL);
    call->params = (zval***)safe_emalloc((size_t)count, sizeof *places, 0);
    for (; (int)call->param_count < count; ++call->param_count) {
        call->params[call->param_count] = places[call->param_count];
    }
    return SUCCESS;
}

static inline int zend_fcall_info_argn(zend_fcall_info* call, int count, ...) {
    va_list places;
    zend_fcall_info_args(call, NULL);
    call->params = (zval***)safe_emalloc((size_t)count, sizeof(zval**), 0);
    va_start(places, count);
    while ((int)call->param_count < count) {
        call->params[call->param_count++] = va_arg(places, zval**);
    }
    va_end(places);
    return SUCCESS;
}

static inline void zend_fcall_info_args_clear(zend_fcall_info* call, int frees) {
    if (frees) zend_fcall_info_args(call, NULL);
    call->param_count = 0;
}

#define ZEND_FETCH_CLASS_DEFAULT 0
#define ZEND_FETCH_CLASS_AUTO 5
#define ZEND_FETCH_CLASS_SILENT 0x100

static inline zend_class_entry* zend_fetch_class(const char* name, uint length, int flags) {
    zend_class_entry** found;
    if (zend_lookup_class(name, (int)length, &found) == SUCCESS) return *found;
    if ((flags & ZEND_FETCH_CLASS_SILENT) == 0 && calf_zend_exception() == NULL) {
        zend_error(E_ERROR, "Class '%s' not found", name);
    }
    return NULL;
}

/* A global that calf lacks is an unknown name to the compiler. */
#define EG(name) CALF_EG_##name
#define CG(name) CALF_EG_##name
#define CALF_EG_exception calf_zend_exception()
#define CALF_EG_function_table calf_zend_function_table()
#define CALF_EG_class_table calf_zend_class_table()
#define CALF_EG_persistent_list (*calf_zend_persistent_list())
#define CALF_EG_uninitialized_zval_ptr calf_zend_uninitialized()
#define CALF_EG_uninitialized_zval (*calf_zend_uninitialized())
#define CALF_EG_scope calf_zend_scope(0)
#define CALF_EG_called_scope calf_zend_scope(1)
#define CALF_EG_precision INI_INT("precision")
