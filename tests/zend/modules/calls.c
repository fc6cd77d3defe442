/* Callbacks, errors, exceptions, and a module's life cycle. */
#include "probe.h"

/* clang-format off */
ZEND_BEGIN_MODULE_GLOBALS(calls)
    long limit;
    char* greeting;
ZEND_END_MODULE_GLOBALS(calls)
/* clang-format on */

ZEND_DECLARE_MODULE_GLOBALS(calls)

/* clang-format off */
PHP_INI_BEGIN()
    STD_PHP_INI_ENTRY("calls.limit", "2K", PHP_INI_ALL, OnUpdateLongGEZero, limit, zend_calls_globals, calls_globals)
    STD_PHP_INI_ENTRY("calls.greeting", "hello", PHP_INI_SYSTEM, OnUpdateString, greeting, zend_calls_globals, calls_globals)
    PHP_INI_ENTRY("calls.verbose", "off", PHP_INI_ALL, NULL)
PHP_INI_END()
/* clang-format on */

static void say(const char* text) {
    if (INI_BOOL("calls.verbose")) php_printf("%s\n", text);
}

PHP_FUNCTION(settings) {
    php_printf("%ld %s %ld\n", calls_globals.limit, calls_globals.greeting, INI_INT("precision"));
}

PHP_FUNCTION(map) {
    zend_fcall_info call;
    zend_fcall_info_cache cache;
    zval *list, **item, *result;
    HashPosition at;
    TAKE("fa", &call, &cache, &list);
    array_init(return_value);
    call.param_count = 1;
    call.params = &item;
    call.retval_ptr_ptr = &result;
    EACH_ELEMENT(Z_ARRVAL_P(list), item, at) {
        if (zend_call_function(&call, &cache) == FAILURE || EG(exception) != NULL) {
            php_printf("map stops\n");
            return;
        }
        add_next_index_zval(return_value, result);
    }
}

/* Passes each element, by reference if the callback takes it so, and puts any result in its place. */
PHP_FUNCTION(walk) {
    zval *list, *callback, **item, *result;
    HashPosition at;
    TAKE("az", &list, &callback);
    EACH_ELEMENT(Z_ARRVAL_P(list), item, at) {
        call_user_function_ex(EG(function_table), NULL, callback, &result, 1, &item, 0, NULL);
        if (result == NULL) return;
        if (ZVAL_IS_NULL(result)) {
            zval_ptr_dtor(&result);
        } else {
            zval_ptr_dtor(item);
            *item = result;
        }
    }
}

PHP_FUNCTION(call_by_name) {
    zval *object, *argument, name, result;
    char* text;
    int length;
    TAKE("o!sz", &object, &text, &length, &argument);
    ZVAL_STRINGL(&name, text, length, 0);
    if (call_user_function(CG(function_table), &object, &name, &result, 1, &argument) == FAILURE)
        RETURN_STRING("failed", 1);
    *return_value = result;
    INIT_PZVAL(return_value);
}

PHP_FUNCTION(apply) {
    zend_fcall_info call;
    zend_fcall_info_cache cache;
    zval *arguments, *result = NULL;
    TAKE("fa", &call, &cache, &arguments);
    zend_fcall_info_call(&call, &cache, &result, arguments);
    if (result != NULL) COPY_PZVAL_TO_ZVAL(*return_value, result);
}

/* new $class($first, $second), then $callback($object). */
PHP_FUNCTION(construct) {
    char* name;
    int length;
    zval *first, *second;
    zend_class_entry* ce;
    zend_fcall_info call;
    zend_fcall_info_cache cache;
    TAKE("szzf", &name, &length, &first, &second, &call, &cache);
    ce = zend_fetch_class(name, length, ZEND_FETCH_CLASS_DEFAULT);
    object_init_ex(return_value, ce);
    zend_call_method_with_2_params(&return_value, ce, &ce->constructor, "__construct", NULL, first, second);
    zend_fcall_info_argn(&call, 1, &return_value);
    zend_fcall_info_call(&call, &cache, NULL, NULL);
    zend_fcall_info_args_clear(&call, 1);
}

PHP_FUNCTION(swallow) {
    zval *callback, *message;
    TAKE("o", &callback);
    zend_call_method_with_0_params(&callback, NULL, NULL, "__invoke", NULL);
    if (EG(exception) == NULL) return;
    message = zend_read_property(zend_exception_get_default(), EG(exception), ZEND_STRL("message"), 0);
    RETVAL_ZVAL(message, 1, 0);
    zend_clear_exception();
}

PHP_FUNCTION(callable_name) {
    zval* value;
    char* name;
    TAKE("z", &value);
    php_printf("%d ", zend_is_callable(value, 0, &name));
    RETURN_STRING(name, 0);
}

PHP_FUNCTION(exists) {
    char* name;
    int length;
    zend_class_entry** ce;
    TAKE("s", &name, &length);
    php_printf("%d %d\n", zend_hash_exists(EG(function_table), name, length + 1),
               zend_lookup_class(name, length, &ce) == SUCCESS);
}

/* Raises an error while it holds memory of each kind. */
PHP_FUNCTION(complain) {
    long type;
    zval *argument, *held;
    zend_bool throws = 0;
    zend_error_handling saved;
    char* text;
    TAKE("lz|b", &type, &argument, &throws);
    text = estrdup("trouble");
    MAKE_STD_ZVAL(held);
    array_init(held);
    add_next_index_string(held, text, 1);
    zend_replace_error_handling(throws ? EH_THROW : EH_NORMAL, spl_ce_DomainException, &saved);
    php_error_docref(NULL, (int)type, "%s %d", text, 1);
    zend_restore_error_handling(&saved);
    php_printf("cleans up\n");
    zval_ptr_dtor(&held);
    efree(text);
}

PHP_FUNCTION(throw_twice) {
    zval* argument;
    TAKE("z", &argument);
    zend_throw_exception(NULL, "first", 1);
    zend_throw_exception_ex(spl_ce_RangeException, 2, "%s", "second");
    RETURN_ZVAL(argument, 1, 0);
}

PHP_FUNCTION(allocate) {
    long size;
    TAKE("l", &size);
    efree(safe_emalloc(size, 4, 0));
}

/* clang-format off */
static const zend_function_entry functions[] = {
    PHP_FE(settings, NULL)
    PHP_FE(map, NULL)
    PHP_FE(walk, first_by_reference)
    PHP_FE(call_by_name, NULL)
    PHP_FE(apply, NULL)
    PHP_FE(construct, NULL)
    PHP_FE(swallow, NULL)
    PHP_FE(callable_name, NULL)
    PHP_FE(exists, NULL)
    PHP_FE(complain, NULL)
    PHP_FE(throw_twice, NULL)
    PHP_FE(allocate, NULL)
    PHP_FE_END
};
/* clang-format on */

static PHP_GINIT_FUNCTION(calls) {
    calls_globals->limit = -1;
}

static PHP_MINIT_FUNCTION(calls) {
    REGISTER_INI_ENTRIES();
    REGISTER_LONG_CONSTANT("CALLS_ANSWER", 42, CONST_CS | CONST_PERSISTENT);
    REGISTER_DOUBLE_CONSTANT("CALLS_HALF", 0.5, CONST_CS | CONST_PERSISTENT);
    REGISTER_NS_STRING_CONSTANT("Probe", "NAME", "calls", CONST_CS | CONST_PERSISTENT);
    say("MINIT");
    return SUCCESS;
}

static PHP_MSHUTDOWN_FUNCTION(calls) {
    say("MSHUTDOWN");
    UNREGISTER_INI_ENTRIES();
    return SUCCESS;
}

static PHP_RINIT_FUNCTION(calls) {
    say("RINIT");
    return SUCCESS;
}

static PHP_RSHUTDOWN_FUNCTION(calls) {
    say("RSHUTDOWN");
    return SUCCESS;
}

static PHP_MINFO_FUNCTION(calls) {
    php_info_print_table_start();
    php_info_print_table_row(2, "calls", "enabled");
    php_info_print_table_end();
    DISPLAY_INI_ENTRIES();
}

/* clang-format off */
zend_module_entry calls_module_entry = {
    STANDARD_MODULE_HEADER, "calls", functions, PHP_MINIT(calls), PHP_MSHUTDOWN(calls), PHP_RINIT(calls),
    PHP_RSHUTDOWN(calls), PHP_MINFO(calls), "0.3", PHP_MODULE_GLOBALS(calls), PHP_GINIT(calls), NULL, NULL,
    STANDARD_MODULE_PROPERTIES_EX
};
/* clang-format on */

ZEND_GET_MODULE(calls)
