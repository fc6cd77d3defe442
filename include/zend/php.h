/* The PHP 5 extension API, on top of calf. See docs/extensions.md. */
#pragma once

#include "Zend/zend.h"
#include "Zend/zend_API.h"
#include "Zend/zend_constants.h"
#include "Zend/zend_ini.h"
#include "php_version.h"
#include "spprintf.h"

#define PHPAPI ZEND_API
#define PHP_DEBUG 0
#define PHP_OS "Linux"
#define PHP_EOL "\n"
#define PHP_DIR_SEPARATOR '/'
#define HAVE_SPL 1

typedef int32_t php_int32;
typedef uint32_t php_uint32;

#define PHP_FN ZEND_FN
#define PHP_MN ZEND_MN
#define PHP_FUNCTION ZEND_FUNCTION
#define PHP_NAMED_FUNCTION ZEND_NAMED_FUNCTION
#define PHP_METHOD ZEND_METHOD
#define PHP_FE ZEND_FE
#define PHP_NAMED_FE ZEND_NAMED_FE
#define PHP_FALIAS ZEND_FALIAS
#define PHP_DEP_FE ZEND_DEP_FE
#define PHP_DEP_FALIAS ZEND_DEP_FALIAS
#define PHP_ME ZEND_ME
#define PHP_MALIAS ZEND_MALIAS
#define PHP_ABSTRACT_ME ZEND_ABSTRACT_ME
#define PHP_ME_MAPPING ZEND_ME_MAPPING
#define PHP_FE_END ZEND_FE_END

#define PHP_MINIT ZEND_MINIT
#define PHP_MSHUTDOWN ZEND_MSHUTDOWN
#define PHP_RINIT ZEND_RINIT
#define PHP_RSHUTDOWN ZEND_RSHUTDOWN
#define PHP_MINFO ZEND_MINFO
#define PHP_GINIT ZEND_GINIT
#define PHP_GSHUTDOWN ZEND_GSHUTDOWN
#define PHP_MINIT_FUNCTION ZEND_MINIT_FUNCTION
#define PHP_MSHUTDOWN_FUNCTION ZEND_MSHUTDOWN_FUNCTION
#define PHP_RINIT_FUNCTION ZEND_RINIT_FUNCTION
#define PHP_RSHUTDOWN_FUNCTION ZEND_RSHUTDOWN_FUNCTION
#define PHP_MINFO_FUNCTION ZEND_MINFO_FUNCTION
#define PHP_GINIT_FUNCTION ZEND_GINIT_FUNCTION
#define PHP_GSHUTDOWN_FUNCTION ZEND_GSHUTDOWN_FUNCTION
#define PHP_MODULE_GLOBALS ZEND_MODULE_GLOBALS

BEGIN_EXTERN_C()
/* As zend_error(), with the running function's name in front. */
CALF_API(void, php_error_docref, const char* docref, int type, const char* format, ...);
CALF_API(int, php_write, const void* bytes, size_t size);
CALF_API(int, php_printf, const char* format, ...);
END_EXTERN_C()

#define php_error zend_error
#define php_sprintf sprintf
#define php_error_docref0 php_error_docref
#define php_output_write php_write
#define zend_write php_write
#define zend_printf php_printf
#define PHPWRITE(bytes, size) php_write(bytes, size)
#define ZEND_WRITE PHPWRITE
#define PUTS(text) php_printf("%s", text)
#define ZEND_PUTS PUTS
#define PUTC(byte) php_printf("%c", byte)

/* Returns how many bytes it printed. */
static inline int zend_print_variable(zval* z) {
    zval text;
    int size;
    ZVAL_ZVAL(&text, z, 1, 0);
    convert_to_string(&text);
    size = php_write(Z_STRVAL(text), (size_t)Z_STRLEN(text));
    zval_dtor(&text);
    return size;
}

#define zend_print_zval(z, indent) ((void)(indent), zend_print_variable(z))
