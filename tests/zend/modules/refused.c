/* A module with one fault, which a macro chooses. */
#include "php.h"

#ifdef OTHER_API
#undef ZEND_MODULE_API_NO
#define ZEND_MODULE_API_NO 20090626
#endif

#ifdef OTHER_ABI
#undef ZEND_MODULE_BUILD_ID
#define ZEND_MODULE_BUILD_ID "calf-zend-0"
#endif

void zend_stream_fixup(void);

PHP_FUNCTION(strlen) {
#ifdef MISSING_FUNCTION
    zend_stream_fixup();
#endif
}

/* clang-format off */
static const zend_function_entry functions[] = {
#ifdef TAKEN_NAME
    PHP_FE(strlen, NULL)
#endif
    PHP_FE_END
};
/* clang-format on */

static PHP_MINIT_FUNCTION(refused) {
    return FAILURE;
}

/* clang-format off */
zend_module_entry refused_module_entry = {
    STANDARD_MODULE_HEADER, "refused", functions, PHP_MINIT(refused), NULL, NULL, NULL, NULL, NULL,
    STANDARD_MODULE_PROPERTIES
};
/* clang-format on */
