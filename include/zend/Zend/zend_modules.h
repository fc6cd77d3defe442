/* A module's entry, its life cycle and its globals. */
#pragma once

#include "zend_types.h"

#define ZEND_MODULE_API_NO 20131226
/* Its number rises whenever a built extension would no longer work. */
#define ZEND_MODULE_BUILD_ID "calf-zend-1"
#define USING_ZTS 0
#define MODULE_PERSISTENT 1
#define MODULE_DEP_REQUIRED 1
#define MODULE_DEP_CONFLICTS 2
#define MODULE_DEP_OPTIONAL 3

typedef struct _zend_module_entry zend_module_entry;

typedef struct _zend_module_dep {
    const char* name;
    const char* rel;
    const char* version;
    unsigned char type;
} zend_module_dep;

#define INIT_FUNC_ARGS int type CALF_UNUSED, int module_number CALF_UNUSED
#define INIT_FUNC_ARGS_PASSTHRU type, module_number
#define SHUTDOWN_FUNC_ARGS INIT_FUNC_ARGS
#define SHUTDOWN_FUNC_ARGS_PASSTHRU INIT_FUNC_ARGS_PASSTHRU
#define ZEND_MODULE_INFO_FUNC_ARGS zend_module_entry* zend_module CALF_UNUSED
#define ZEND_MODULE_INFO_FUNC_ARGS_PASSTHRU zend_module

struct _zend_module_entry {
    unsigned short size;
    unsigned int zend_api;
    unsigned char zend_debug;
    unsigned char zts;
    const struct _zend_ini_entry* ini_entry;
    const zend_module_dep* deps;
    const char* name;
    const struct _zend_function_entry* functions;
    int (*module_startup_func)(INIT_FUNC_ARGS);
    int (*module_shutdown_func)(SHUTDOWN_FUNC_ARGS);
    int (*request_startup_func)(INIT_FUNC_ARGS);
    int (*request_shutdown_func)(SHUTDOWN_FUNC_ARGS);
    void (*info_func)(ZEND_MODULE_INFO_FUNC_ARGS);
    const char* version;
    size_t globals_size;
    void* globals_ptr;
    void (*globals_ctor)(void* globals);
    void (*globals_dtor)(void* globals);
    int (*post_deactivate_func)(void);
    int module_started;
    unsigned char type;
    void* handle;
    int module_number;
    const char* build_id;
};

#define STANDARD_MODULE_HEADER_EX sizeof(zend_module_entry), ZEND_MODULE_API_NO, ZEND_DEBUG, USING_ZTS
#define STANDARD_MODULE_HEADER STANDARD_MODULE_HEADER_EX, NULL, NULL
#define STANDARD_MODULE_PROPERTIES_EX 0, 0, NULL, 0, ZEND_MODULE_BUILD_ID
#define NO_MODULE_GLOBALS 0, NULL, NULL, NULL
#define STANDARD_MODULE_PROPERTIES NO_MODULE_GLOBALS, NULL, STANDARD_MODULE_PROPERTIES_EX
#define NO_VERSION_YET NULL

#define ZEND_MOD_REQUIRED(name) {name, NULL, NULL, MODULE_DEP_REQUIRED},
#define ZEND_MOD_CONFLICTS(name) {name, NULL, NULL, MODULE_DEP_CONFLICTS},
#define ZEND_MOD_OPTIONAL(name) {name, NULL, NULL, MODULE_DEP_OPTIONAL},
#define ZEND_MOD_END \
    { NULL, NULL, NULL, 0 }

#define ZEND_GET_MODULE(name)                           \
    BEGIN_EXTERN_C()                                    \
    ZEND_DLEXPORT zend_module_entry* get_module(void) { \
        return &name##_module_entry;                    \
    }                                                   \
    END_EXTERN_C()

#define ZEND_MINIT(name) zm_startup_##name
#define ZEND_MSHUTDOWN(name) zm_shutdown_##name
#define ZEND_RINIT(name) zm_activate_##name
#define ZEND_RSHUTDOWN(name) zm_deactivate_##name
#define ZEND_MINFO(name) zm_info_##name
#define ZEND_GINIT(name) ((void (*)(void*))zm_globals_ctor_##name)
#define ZEND_GSHUTDOWN(name) ((void (*)(void*))zm_globals_dtor_##name)
#define ZEND_MODULE_POST_ZEND_DEACTIVATE_N(name) zm_post_zend_deactivate_##name

#define ZEND_MINIT_FUNCTION(name) int ZEND_MINIT(name)(INIT_FUNC_ARGS)
#define ZEND_MSHUTDOWN_FUNCTION(name) int ZEND_MSHUTDOWN(name)(SHUTDOWN_FUNC_ARGS)
#define ZEND_RINIT_FUNCTION(name) int ZEND_RINIT(name)(INIT_FUNC_ARGS)
#define ZEND_RSHUTDOWN_FUNCTION(name) int ZEND_RSHUTDOWN(name)(SHUTDOWN_FUNC_ARGS)
#define ZEND_MINFO_FUNCTION(name) void ZEND_MINFO(name)(ZEND_MODULE_INFO_FUNC_ARGS)
#define ZEND_GINIT_FUNCTION(name) \
    void zm_globals_ctor_##name(zend_##name##_globals* name##_globals CALF_UNUSED)
#define ZEND_GSHUTDOWN_FUNCTION(name) \
    void zm_globals_dtor_##name(zend_##name##_globals* name##_globals CALF_UNUSED)
#define ZEND_MODULE_POST_ZEND_DEACTIVATE_D(name) int ZEND_MODULE_POST_ZEND_DEACTIVATE_N(name)(void)

#define ZEND_MODULE_STARTUP_N ZEND_MINIT
#define ZEND_MODULE_SHUTDOWN_N ZEND_MSHUTDOWN
#define ZEND_MODULE_ACTIVATE_N ZEND_RINIT
#define ZEND_MODULE_DEACTIVATE_N ZEND_RSHUTDOWN
#define ZEND_MODULE_INFO_N ZEND_MINFO
#define ZEND_MODULE_STARTUP_D ZEND_MINIT_FUNCTION
#define ZEND_MODULE_SHUTDOWN_D ZEND_MSHUTDOWN_FUNCTION
#define ZEND_MODULE_ACTIVATE_D ZEND_RINIT_FUNCTION
#define ZEND_MODULE_DEACTIVATE_D ZEND_RSHUTDOWN_FUNCTION
#define ZEND_MODULE_INFO_D ZEND_MINFO_FUNCTION

/* clang-format off */
#define ZEND_BEGIN_MODULE_GLOBALS(name) typedef struct _zend_##name##_globals {
#define ZEND_END_MODULE_GLOBALS(name) } zend_##name##_globals;
/* clang-format on */
#define ZEND_DECLARE_MODULE_GLOBALS(name) zend_##name##_globals name##_globals;
#define ZEND_EXTERN_MODULE_GLOBALS(name) extern zend_##name##_globals name##_globals;
#define ZEND_MODULE_GLOBALS(name) sizeof(zend_##name##_globals), &name##_globals
/* Without thread safety, PHP 5 never calls the destructor either. */
#define ZEND_INIT_MODULE_GLOBALS(name, construct, destruct) construct(&name##_globals);
