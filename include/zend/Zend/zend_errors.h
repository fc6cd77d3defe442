#pragma once

#include "zend_types.h"

#define E_ERROR 1
#define E_WARNING 2
#define E_PARSE 4
#define E_NOTICE 8
#define E_CORE_ERROR 16
#define E_CORE_WARNING 32
#define E_COMPILE_ERROR 64
#define E_COMPILE_WARNING 128
#define E_USER_ERROR 256
#define E_USER_WARNING 512
#define E_USER_NOTICE 1024
#define E_STRICT 2048
#define E_RECOVERABLE_ERROR 4096
#define E_DEPRECATED 8192
#define E_USER_DEPRECATED 16384
#define E_ALL 32767

typedef enum { EH_NORMAL, EH_SUPPRESS, EH_THROW } zend_error_handling_t;

typedef struct {
    zend_error_handling_t handling;
    zend_class_entry* exception;
} zend_error_handling;

BEGIN_EXTERN_C()
/* A fatal type does not return. */
CALF_API(void, zend_error, int type, const char* format, ...);
/* Under EH_THROW, the warnings that the running function raises become exceptions. */
CALF_API(void, zend_replace_error_handling, zend_error_handling_t handling, zend_class_entry* exception,
         zend_error_handling* saved);

CALF_API(const char*, get_active_function_name, void);
/* `separator` gets "::" in a method, and "" elsewhere. */
CALF_API(const char*, get_active_class_name, const char** separator);
CALF_API(const char*, zend_get_executed_filename, void);
CALF_API(uint, zend_get_executed_lineno, void);
END_EXTERN_C()

#define zend_error_noreturn zend_error

static inline void zend_restore_error_handling(zend_error_handling* saved) {
    zend_replace_error_handling(saved->handling, saved->exception, NULL);
}
