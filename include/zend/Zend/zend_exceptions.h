/* A thrown exception waits until the extension's function returns. */
#pragma once

#include "zend_API.h"

BEGIN_EXTERN_C()
/* A null class is Exception. The result is lent. */
CALF_API(zval*, zend_throw_exception, zend_class_entry* ce, const char* message, long code);
CALF_API(zval*, zend_throw_exception_ex, zend_class_entry* ce, long code, const char* format, ...);
/* Takes over the caller's count. */
CALF_API(void, zend_throw_exception_object, zval* exception);
CALF_API(void, zend_clear_exception, void);
END_EXTERN_C()

#define zend_exception_get_default(...) calf_zend_class("Exception")
#define zend_get_error_exception(...) calf_zend_class("ErrorException")
