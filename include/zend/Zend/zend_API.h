/* Declaring functions and methods, taking their arguments, and returning. */
#pragma once

#include "zend.h"
#include "zend_containers.h"
#include "zend_execute.h"
#include "zend_list.h"
#include "zend_members.h"
#include "zend_modules.h"

#define INTERNAL_FUNCTION_PARAMETERS                                                         \
    int ht CALF_UNUSED, zval *return_value CALF_UNUSED, zval **return_value_ptr CALF_UNUSED, \
        zval *this_ptr CALF_UNUSED, int return_value_used CALF_UNUSED
#define INTERNAL_FUNCTION_PARAM_PASSTHRU ht, return_value, return_value_ptr, this_ptr, return_value_used
#define ZEND_NUM_ARGS() (ht)
#define ARG_COUNT(unused) (ht)
#define getThis() (this_ptr)

/* The first entry of a list describes the function, and the others its parameters. */
typedef struct _zend_arg_info {
    const char* name;
    const char* class_name;
    zend_uchar type_hint;
    zend_uchar pass_by_reference; /* In the first entry: how the arguments past the list are passed. */
    zend_bool allow_null;
    zend_bool is_variadic;
    zend_bool returns_reference;
} zend_arg_info;

typedef struct _zend_function_entry {
    const char* fname;
    void (*handler)(INTERNAL_FUNCTION_PARAMETERS);
    const zend_arg_info* arg_info;
    zend_uint num_args;
    zend_uint flags;
} zend_function_entry;

#define function_entry zend_function_entry

#define ZEND_SEND_BY_VAL 0
#define ZEND_SEND_BY_REF 1
#define ZEND_SEND_PREFER_REF 2
#define ZEND_RETURN_VALUE 0
#define ZEND_RETURN_REFERENCE 1

/* clang-format off */
#define ZEND_BEGIN_ARG_INFO_EX(name, rest_by_reference, returns_reference, required_count) \
    static const zend_arg_info name[] CALF_UNUSED = {{NULL, NULL, 0, rest_by_reference, 0, 0, returns_reference},
#define ZEND_END_ARG_INFO() };
/* clang-format on */
#define ZEND_BEGIN_ARG_INFO(name, rest_by_reference) ZEND_BEGIN_ARG_INFO_EX(name, rest_by_reference, 0, -1)
#define ZEND_ARG_INFO(by_reference, name) {#name, NULL, 0, by_reference, 0, 0, 0},
#define ZEND_ARG_PASS_INFO(by_reference) {NULL, NULL, 0, by_reference, 0, 0, 0},
#define ZEND_ARG_VARIADIC_INFO(by_reference, name) {#name, NULL, 0, by_reference, 0, 1, 0},
#define ZEND_ARG_TYPE_INFO(by_reference, name, type, allows_null) \
    {#name, NULL, type, by_reference, allows_null, 0, 0},
#define ZEND_ARG_ARRAY_INFO(by_reference, name, allows_null) \
    {#name, NULL, IS_ARRAY, by_reference, allows_null, 0, 0},
#define ZEND_ARG_OBJ_INFO(by_reference, name, class_name, allows_null) \
    {#name, #class_name, IS_OBJECT, by_reference, allows_null, 0, 0},

#define ZEND_FN(name) zif_##name
#define ZEND_MN(name) zim_##name
#define ZEND_NAMED_FUNCTION(name) void name(INTERNAL_FUNCTION_PARAMETERS)
#define ZEND_FUNCTION(name) ZEND_NAMED_FUNCTION(ZEND_FN(name))
#define ZEND_METHOD(class_name, name) ZEND_NAMED_FUNCTION(ZEND_MN(class_name##_##name))

/* Null, which is smaller than an entry, counts as -1 parameters. The count is used only with a list. */
#define ZEND_RAW_FENTRY(name, handler, arg_info, flags) \
    {name, handler, arg_info, (zend_uint)(sizeof(arg_info) / (sizeof(zend_arg_info)) - 1), flags},
#define ZEND_FENTRY(name, handler, arg_info, flags) ZEND_RAW_FENTRY(#name, handler, arg_info, flags)
#define ZEND_NAMED_FE(name, handler, arg_info) ZEND_FENTRY(name, handler, arg_info, 0)
#define ZEND_FE(name, arg_info) ZEND_FENTRY(name, ZEND_FN(name), arg_info, 0)
#define ZEND_FALIAS(name, target, arg_info) ZEND_FENTRY(name, ZEND_FN(target), arg_info, 0)
#define ZEND_DEP_FE(name, arg_info) ZEND_DEP_FALIAS(name, name, arg_info)
#define ZEND_DEP_FALIAS(name, target, arg_info) \
    ZEND_FENTRY(name, ZEND_FN(target), arg_info, ZEND_ACC_DEPRECATED)
#define ZEND_NS_NAMED_FE(space, name, handler, arg_info) \
    ZEND_RAW_FENTRY(ZEND_NS_NAME(space, #name), handler, arg_info, 0)
#define ZEND_NS_FE(space, name, arg_info) ZEND_NS_NAMED_FE(space, name, ZEND_FN(name), arg_info)
#define ZEND_NS_FALIAS(space, name, target, arg_info) ZEND_NS_NAMED_FE(space, name, ZEND_FN(target), arg_info)
#define ZEND_ME(class_name, name, arg_info, flags) \
    ZEND_FENTRY(name, ZEND_MN(class_name##_##name), arg_info, flags)
#define ZEND_MALIAS(class_name, name, target, arg_info, flags) \
    ZEND_FENTRY(name, ZEND_MN(class_name##_##target), arg_info, flags)
#define ZEND_ME_MAPPING(name, function, arg_info, flags) ZEND_FENTRY(name, ZEND_FN(function), arg_info, flags)
#define ZEND_ABSTRACT_ME(class_name, name, arg_info) \
    ZEND_FENTRY(name, NULL, arg_info, ZEND_ACC_PUBLIC | ZEND_ACC_ABSTRACT)
#define ZEND_FE_END \
    { NULL, NULL, NULL, 0, 0 }

#define ZEND_PARSE_PARAMS_QUIET 2

BEGIN_EXTERN_C()
/* On failure these warn, as in PHP 5. What they give is lent until the function returns. */
CALF_API(int, zend_parse_parameters, int count, const char* format, ...);
CALF_API(int, zend_parse_parameters_ex, int flags, int count, const char* format, ...);
CALF_API(int, zend_parse_method_parameters, int count, zval* self, const char* format, ...);
CALF_API(int, zend_get_parameters_array_ex, int count, zval*** places);
CALF_API(int, zend_get_parameters_ex, int count, ...);
CALF_API(void, zend_wrong_param_count, void);
END_EXTERN_C()

static inline int zend_get_parameters_array(int given, int count, zval** arguments) {
    int position;
    zval*** places = (zval***)safe_emalloc((size_t)count, sizeof *places, 0);
    const int status = count <= given ? zend_get_parameters_array_ex(count, places) : FAILURE;
    for (position = 0; status == SUCCESS && position < count; ++position) {
        arguments[position] = *places[position];
    }
    efree(places);
    return status;
}

#define zend_parse_parameters_none() zend_parse_parameters(ZEND_NUM_ARGS(), "")
#define WRONG_PARAM_COUNT CALF_RETURN(zend_wrong_param_count())
#define ZEND_WRONG_PARAM_COUNT() WRONG_PARAM_COUNT

#define RETVAL_NULL() ZVAL_NULL(return_value)
#define RETVAL_TRUE ZVAL_TRUE(return_value)
#define RETVAL_FALSE ZVAL_FALSE(return_value)
#define RETVAL_EMPTY_STRING() ZVAL_EMPTY_STRING(return_value)
#define RETVAL_BOOL(...) ZVAL_BOOL(return_value, __VA_ARGS__)
#define RETVAL_LONG(...) ZVAL_LONG(return_value, __VA_ARGS__)
#define RETVAL_DOUBLE(...) ZVAL_DOUBLE(return_value, __VA_ARGS__)
#define RETVAL_STRING(...) ZVAL_STRING(return_value, __VA_ARGS__)
#define RETVAL_STRINGL(...) ZVAL_STRINGL(return_value, __VA_ARGS__)
#define RETVAL_RESOURCE(...) ZVAL_RESOURCE(return_value, __VA_ARGS__)
#define RETVAL_ZVAL(...) ZVAL_ZVAL(return_value, __VA_ARGS__)
#define RETVAL_ZVAL_FAST(z) RETVAL_ZVAL(z, 1, 0)

/* A block, since extensions often leave the semicolon out. */
#define CALF_RETURN(statement) \
    {                          \
        statement;             \
        return;                \
    }
#define RETURN_NULL() CALF_RETURN(RETVAL_NULL())
#define RETURN_TRUE CALF_RETURN(RETVAL_TRUE)
#define RETURN_FALSE CALF_RETURN(RETVAL_FALSE)
#define RETURN_EMPTY_STRING() CALF_RETURN(RETVAL_EMPTY_STRING())
#define RETURN_BOOL(...) CALF_RETURN(RETVAL_BOOL(__VA_ARGS__))
#define RETURN_LONG(...) CALF_RETURN(RETVAL_LONG(__VA_ARGS__))
#define RETURN_DOUBLE(...) CALF_RETURN(RETVAL_DOUBLE(__VA_ARGS__))
#define RETURN_STRING(...) CALF_RETURN(RETVAL_STRING(__VA_ARGS__))
#define RETURN_STRINGL(...) CALF_RETURN(RETVAL_STRINGL(__VA_ARGS__))
#define RETURN_RESOURCE(...) CALF_RETURN(RETVAL_RESOURCE(__VA_ARGS__))
#define RETURN_ZVAL(...) CALF_RETURN(RETVAL_ZVAL(__VA_ARGS__))
#define RETURN_ZVAL_FAST(z) RETURN_ZVAL(z, 1, 0)
