#pragma once

#include "zend_API.h"

#define zend_ce_traversable calf_zend_class("Traversable")
#define zend_ce_aggregate calf_zend_class("IteratorAggregate")
#define zend_ce_iterator calf_zend_class("Iterator")
#define zend_ce_arrayaccess calf_zend_class("ArrayAccess")
#define zend_ce_serializable calf_zend_class("Serializable")

BEGIN_EXTERN_C()
/* With neither an object nor a class, it calls a function. A null `result` drops what is returned. */
CALF_API(zval*, zend_call_method, zval** object, zend_class_entry* ce, zend_function** cache,
         const char* name, int length, zval** result, int count, zval* first, zval* second);
END_EXTERN_C()

#define zend_call_method_with_0_params(object, ce, cache, name, result) \
    zend_call_method(object, ce, cache, name, (int)strlen(name), result, 0, NULL, NULL)
#define zend_call_method_with_1_params(object, ce, cache, name, result, first) \
    zend_call_method(object, ce, cache, name, (int)strlen(name), result, 1, first, NULL)
#define zend_call_method_with_2_params(object, ce, cache, name, result, first, second) \
    zend_call_method(object, ce, cache, name, (int)strlen(name), result, 2, first, second)
