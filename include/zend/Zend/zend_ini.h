/* An extension's own settings, which `-d` and ini_set() change. */
#pragma once

#include "zend_modules.h"
#include "zend_operators.h"

#define ZEND_INI_USER 1
#define ZEND_INI_PERDIR 2
#define ZEND_INI_SYSTEM 4
#define ZEND_INI_ALL 7
#define ZEND_INI_STAGE_STARTUP 1
#define ZEND_INI_STAGE_RUNTIME 16

typedef struct _zend_ini_entry zend_ini_entry;

#define ZEND_INI_MH(name)                                                                             \
    int name(zend_ini_entry* entry CALF_UNUSED, char* new_value CALF_UNUSED,                          \
             uint new_value_length CALF_UNUSED, void* mh_arg1 CALF_UNUSED, void* mh_arg2 CALF_UNUSED, \
             void* mh_arg3 CALF_UNUSED, int stage CALF_UNUSED)

struct _zend_ini_entry {
    const char* name;
    const char* value;
    int modifiable;
    ZEND_INI_MH((*on_modify));
    void* mh_arg1;
    void* mh_arg2;
    void* mh_arg3;
    int module_number;
};

BEGIN_EXTERN_C()
CALF_API(int, zend_register_ini_entries, const zend_ini_entry* entries, int module_number);
CALF_API(void, zend_unregister_ini_entries, int module_number);
CALF_API(void, display_ini_entries, zend_module_entry* module);
/* Any setting's text, lent until it changes; null if it has none. The size counts the NUL. */
CALF_API(char*, zend_ini_string, const char* name, uint size, int is_original);
/* A number that may end in K, M or G. */
CALF_API(long, zend_atol, const char* text, int length);
END_EXTERN_C()

#define zend_atoi(text, length) ((int)zend_atol(text, length))

static inline long zend_ini_long(const char* name, uint size, int is_original) {
    const char* text = zend_ini_string(name, size, is_original);
    return text != NULL ? strtol(text, NULL, 0) : 0;
}

static inline double zend_ini_double(const char* name, uint size, int is_original) {
    const char* text = zend_ini_string(name, size, is_original);
    return text != NULL ? zend_strtod(text, NULL) : 0;
}

static inline zend_bool calf_zend_parse_bool(const char* text) {
    if (text == NULL) return 0;
    return !strcasecmp(text, "on") || !strcasecmp(text, "yes") || !strcasecmp(text, "true") ||
           atoi(text) != 0;
}

#define CALF_INI(read, name, is_original) read(name, (uint)strlen(name) + 1, is_original)
#define INI_STR(name) CALF_INI(zend_ini_string, name, 0)
#define INI_INT(name) CALF_INI(zend_ini_long, name, 0)
#define INI_FLT(name) CALF_INI(zend_ini_double, name, 0)
#define INI_BOOL(name) calf_zend_parse_bool(INI_STR(name))
#define INI_ORIG_STR(name) CALF_INI(zend_ini_string, name, 1)
#define INI_ORIG_INT(name) CALF_INI(zend_ini_long, name, 1)
#define INI_ORIG_FLT(name) CALF_INI(zend_ini_double, name, 1)
#define INI_ORIG_BOOL(name) calf_zend_parse_bool(INI_ORIG_STR(name))

/* clang-format off */
#define ZEND_INI_BEGIN() static const zend_ini_entry ini_entries[] = {
#define ZEND_INI_END() {NULL, NULL, 0, NULL, NULL, NULL, NULL, 0}};
/* clang-format on */
#define ZEND_INI_ENTRY3(name, value, modifiable, on_modify, first, second, third) \
    {name, value, modifiable, on_modify, first, second, third, 0},
#define ZEND_INI_ENTRY2(...) ZEND_INI_ENTRY3(__VA_ARGS__, NULL)
#define ZEND_INI_ENTRY1(...) ZEND_INI_ENTRY2(__VA_ARGS__, NULL)
#define ZEND_INI_ENTRY(...) ZEND_INI_ENTRY1(__VA_ARGS__, NULL)
#define STD_ZEND_INI_ENTRY(name, value, modifiable, on_modify, field, globals_type, globals) \
    ZEND_INI_ENTRY2(name, value, modifiable, on_modify, (void*)offsetof(globals_type, field), (void*)&globals)
#define STD_ZEND_INI_BOOLEAN STD_ZEND_INI_ENTRY

#define REGISTER_INI_ENTRIES() zend_register_ini_entries(ini_entries, module_number)
#define UNREGISTER_INI_ENTRIES() zend_unregister_ini_entries(module_number)
#define DISPLAY_INI_ENTRIES() display_ini_entries(zend_module)

/* The field of the module's globals that a STD_ entry names. */
#define CALF_INI_FIELD(type) (*(type*)((char*)mh_arg2 + (size_t)mh_arg1))

static inline ZEND_INI_MH(OnUpdateBool) {
    CALF_INI_FIELD(zend_bool) = calf_zend_parse_bool(new_value);
    return SUCCESS;
}

static inline ZEND_INI_MH(OnUpdateLong) {
    CALF_INI_FIELD(long) = zend_atol(new_value, (int)new_value_length);
    return SUCCESS;
}

static inline ZEND_INI_MH(OnUpdateLongGEZero) {
    if (zend_atol(new_value, (int)new_value_length) < 0) return FAILURE;
    return OnUpdateLong(entry, new_value, new_value_length, mh_arg1, mh_arg2, mh_arg3, stage);
}

static inline ZEND_INI_MH(OnUpdateReal) {
    CALF_INI_FIELD(double) = new_value != NULL ? zend_strtod(new_value, NULL) : 0;
    return SUCCESS;
}

static inline ZEND_INI_MH(OnUpdateString) {
    CALF_INI_FIELD(char*) = new_value;
    return SUCCESS;
}

static inline ZEND_INI_MH(OnUpdateStringUnempty) {
    if (new_value != NULL && new_value[0] == '\0') return FAILURE;
    return OnUpdateString(entry, new_value, new_value_length, mh_arg1, mh_arg2, mh_arg3, stage);
}
