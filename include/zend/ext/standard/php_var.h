/* Printing values, through the functions that scripts use. */
#pragma once

#include "../../Zend/zend_interfaces.h"

#define CALF_PRINT(function, z, level) \
    ((void)(level), zend_call_method_with_1_params(NULL, NULL, NULL, function, NULL, z))
#define php_var_dump(place, level) ((void)CALF_PRINT("var_dump", *(place), level))
#define php_var_export(place, level) ((void)CALF_PRINT("var_export", *(place), level))
#define zend_print_zval_r(z, indent) ((void)CALF_PRINT("print_r", z, indent))
