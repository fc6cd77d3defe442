/* The extensions that the scripts try the layer with. Each file is a module. */
#pragma once

#include "ext/spl/spl_exceptions.h"
#include "ext/spl/spl_iterators.h"
#include "ext/standard/php_standard.h"
#include "php.h"
#include "php_ini.h"
#include "zend_exceptions.h"
#include "zend_interfaces.h"

#define TAKE(...) \
    if (zend_parse_parameters(ZEND_NUM_ARGS() TSRMLS_CC, __VA_ARGS__) == FAILURE) return

#define EACH_ELEMENT(table, element, position)                                         \
    for (zend_hash_internal_pointer_reset_ex(table, &position);                        \
         zend_hash_get_current_data_ex(table, (void**)&element, &position) == SUCCESS; \
         zend_hash_move_forward_ex(table, &position))

/* clang-format off */
ZEND_BEGIN_ARG_INFO(first_by_reference, 0)
    ZEND_ARG_INFO(1, target)
ZEND_END_ARG_INFO()
/* clang-format on */

#define MODULE(name, start, stop)                                                          \
    zend_module_entry name##_module_entry = {                                              \
        STANDARD_MODULE_HEADER,    #name, functions, start, stop, NULL, NULL, NULL, "1.2", \
        STANDARD_MODULE_PROPERTIES};                                                       \
    ZEND_GET_MODULE(name)
