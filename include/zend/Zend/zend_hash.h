/* Ordered tables: PHP's arrays, whose data are zval pointers, and an extension's own, of any data. */
#pragma once

#include "zend_types.h"

typedef void (*dtor_func_t)(void* data);
typedef void (*copy_ctor_func_t)(void* data);
typedef int (*compare_func_t)(const void* left, const void* right);
typedef void (*sort_func_t)(void* base, size_t count, size_t size, compare_func_t compare);
typedef struct calf_zend_position* HashPosition;

struct _hashtable {
    uint nNumOfElements;
    ulong nNextFreeElement;
    dtor_func_t pDestructor;
    zend_bool persistent;
    unsigned char nApplyCount;
    struct calf_zend_table* calf_table;
    /* Set instead in a table of functions or classes, which can only be searched. */
    void* (*calf_search)(const HashTable* table, const char* name, size_t length);
};

typedef struct _zend_hash_key {
    const char* arKey;
    uint nKeyLength; /* With the NUL; 0 for an integer key. */
    ulong h;
} zend_hash_key;

/* What zend_hash_sort() shows its comparison, through a pointer to a pointer. */
typedef struct bucket {
    ulong h;
    uint nKeyLength;
    void* pData;
    const char* arKey;
} Bucket;

typedef int (*apply_func_t)(void* data);
typedef int (*apply_func_arg_t)(void* data, void* argument);
typedef int (*apply_func_args_t)(void* data, int count, va_list arguments, zend_hash_key* key);

#define HASH_KEY_IS_STRING 1
#define HASH_KEY_IS_LONG 2
#define HASH_KEY_NON_EXISTENT 3
#define HASH_KEY_NON_EXISTANT HASH_KEY_NON_EXISTENT
#define ZEND_HASH_APPLY_KEEP 0
#define ZEND_HASH_APPLY_REMOVE 1
#define ZEND_HASH_APPLY_STOP 2

/* A symbol is a name that becomes an integer if it spells one. */
typedef enum { CALF_KEY_INDEX, CALF_KEY_NAME, CALF_KEY_SYMBOL, CALF_KEY_NEXT } calf_zend_key_kind;

typedef struct {
    const char* name;
    ulong number; /* The index, or where the name's last byte is: usually its NUL. */
    calf_zend_key_kind kind;
} calf_zend_key;

BEGIN_EXTERN_C()
ZEND_API int calf_zend_hash_init(HashTable* table, dtor_func_t destructor, int persistent);
/* `data` and `stored` may be null. */
ZEND_API int calf_zend_hash_find(const HashTable* table, calf_zend_key key, void** data);
ZEND_API int calf_zend_hash_put(HashTable* table, calf_zend_key key, const void* data, uint size,
                                void* stored, int replaces);
ZEND_API int calf_zend_hash_del(HashTable* table, calf_zend_key key);
CALF_API(int, zend_hash_num_elements, const HashTable* table);
CALF_API(void, zend_hash_clean, HashTable* table);
CALF_API(void, zend_hash_destroy, HashTable* table);

/* A null `position` is the table's own. */
CALF_API(void, zend_hash_internal_pointer_reset_ex, HashTable* table, HashPosition* position);
CALF_API(void, zend_hash_internal_pointer_end_ex, HashTable* table, HashPosition* position);
CALF_API(int, zend_hash_move_forward_ex, HashTable* table, HashPosition* position);
CALF_API(int, zend_hash_move_backwards_ex, HashTable* table, HashPosition* position);
CALF_API(int, zend_hash_get_current_data_ex, HashTable* table, void** data, HashPosition* position);
CALF_API(int, zend_hash_get_current_key_ex, const HashTable* table, char** name, uint* size, ulong* index,
         zend_bool duplicate, HashPosition* position);
CALF_API(void, zend_hash_get_current_key_zval_ex, const HashTable* table, zval* key, HashPosition* position);

CALF_API(void, zend_hash_apply, HashTable* table, apply_func_t apply);
CALF_API(void, zend_hash_reverse_apply, HashTable* table, apply_func_t apply);
CALF_API(void, zend_hash_apply_with_argument, HashTable* table, apply_func_arg_t apply, void* argument);
CALF_API(void, zend_hash_apply_with_arguments, HashTable* table, apply_func_args_t apply, int count, ...);
CALF_API(void, zend_hash_merge, HashTable* target, HashTable* source, copy_ctor_func_t copy, void* unused,
         uint size, int overwrites);
CALF_API(int, zend_hash_sort, HashTable* table, sort_func_t sort, compare_func_t compare, int renumbers);
CALF_API(ulong, zend_get_hash_value, const char* name, uint size);
END_EXTERN_C()

static inline calf_zend_key calf_zend_make_key(calf_zend_key_kind kind, const char* name, ulong number) {
    calf_zend_key key;
    key.name = name;
    key.number = number;
    key.kind = kind;
    return key;
}

static inline calf_zend_key calf_zend_name_key(const char* name, uint size) {
    return calf_zend_make_key(CALF_KEY_NAME, size != 0 ? name : "", size != 0 ? size - 1 : 0);
}

static inline calf_zend_key calf_zend_symbol_key(const char* name, uint size) {
    return calf_zend_make_key(CALF_KEY_SYMBOL, name, size != 0 ? size - 1 : strlen(name));
}

#define calf_zend_index_key(index) calf_zend_make_key(CALF_KEY_INDEX, NULL, index)
#define calf_zend_next_key() calf_zend_make_key(CALF_KEY_NEXT, NULL, 0)

#define zend_hash_init(table, size, hash, destructor, persistent) \
    ((void)(size), calf_zend_hash_init(table, (dtor_func_t)(destructor), persistent))
#define zend_hash_init_ex(table, size, hash, destructor, persistent, protects) \
    zend_hash_init(table, size, hash, destructor, persistent)
#define ZEND_INIT_SYMTABLE(table) zend_hash_init(table, 0, NULL, ZVAL_PTR_DTOR, 0)
#define zend_hash_graceful_destroy zend_hash_destroy
#define zend_hash_next_free_element(table) ((void)zend_hash_num_elements(table), (table)->nNextFreeElement)
#define zend_hash_copy(target, source, copy, unused, size) \
    zend_hash_merge(target, source, copy, unused, size, 1)
#define zend_hash_func zend_get_hash_value
#define zend_inline_hash_func zend_get_hash_value
#define zend_qsort qsort

/* The size of a name counts its NUL. These take the arguments one by one, so that ZEND_STRS() can give two.
 */
static inline int zend_hash_find(const HashTable* table, const char* name, uint size, void** data) {
    return calf_zend_hash_find(table, calf_zend_name_key(name, size), data);
}

static inline int zend_symtable_find(const HashTable* table, const char* name, uint size, void** data) {
    return calf_zend_hash_find(table, calf_zend_symbol_key(name, size), data);
}

static inline int zend_hash_del(HashTable* table, const char* name, uint size) {
    return calf_zend_hash_del(table, calf_zend_name_key(name, size));
}

static inline int zend_symtable_del(HashTable* table, const char* name, uint size) {
    return calf_zend_hash_del(table, calf_zend_symbol_key(name, size));
}

#define zend_hash_index_find(table, index, data) calf_zend_hash_find(table, calf_zend_index_key(index), data)
#define zend_hash_index_del(table, index) calf_zend_hash_del(table, calf_zend_index_key(index))
#define zend_hash_exists(...) (zend_hash_find(__VA_ARGS__, NULL) == SUCCESS)
#define zend_symtable_exists(...) (zend_symtable_find(__VA_ARGS__, NULL) == SUCCESS)
#define zend_hash_index_exists(table, index) (zend_hash_index_find(table, index, NULL) == SUCCESS)

/* These copy the data and add no count: a table of zvals takes over the caller's. */
static inline int zend_hash_update(HashTable* table, const char* name, uint size, const void* data,
                                   uint data_size, void* stored) {
    return calf_zend_hash_put(table, calf_zend_name_key(name, size), data, data_size, stored, 1);
}

static inline int zend_hash_add(HashTable* table, const char* name, uint size, const void* data,
                                uint data_size, void* stored) {
    return calf_zend_hash_put(table, calf_zend_name_key(name, size), data, data_size, stored, 0);
}

static inline int zend_symtable_update(HashTable* table, const char* name, uint size, const void* data,
                                       uint data_size, void* stored) {
    return calf_zend_hash_put(table, calf_zend_symbol_key(name, size), data, data_size, stored, 1);
}

#define zend_hash_index_update(table, index, ...) \
    calf_zend_hash_put(table, calf_zend_index_key(index), __VA_ARGS__, 1)
#define zend_hash_next_index_insert(table, ...) \
    calf_zend_hash_put(table, calf_zend_next_key(), __VA_ARGS__, 0)
#define zend_hash_add_empty_element(...) zend_hash_add(__VA_ARGS__, "", 1, NULL)

#define zend_hash_quick_find(table, name, size, hash, data) \
    ((void)(hash), zend_hash_find(table, name, size, data))
#define zend_hash_quick_exists(table, name, size, hash) ((void)(hash), zend_hash_exists(table, name, size))
#define zend_hash_quick_del(table, name, size, hash) ((void)(hash), zend_hash_del(table, name, size))
#define zend_hash_quick_add(table, name, size, hash, ...) \
    ((void)(hash), zend_hash_add(table, name, size, __VA_ARGS__))
#define zend_hash_quick_update(table, name, size, hash, ...) \
    ((void)(hash), zend_hash_update(table, name, size, __VA_ARGS__))

#define zend_hash_get_current_key_type_ex(table, position) \
    zend_hash_get_current_key_ex(table, NULL, NULL, NULL, 0, position)
#define zend_hash_has_more_elements_ex(table, position) \
    (zend_hash_get_current_key_type_ex(table, position) == HASH_KEY_NON_EXISTENT ? FAILURE : SUCCESS)
#define zend_hash_internal_pointer_reset(table) zend_hash_internal_pointer_reset_ex(table, NULL)
#define zend_hash_internal_pointer_end(table) zend_hash_internal_pointer_end_ex(table, NULL)
#define zend_hash_move_forward(table) zend_hash_move_forward_ex(table, NULL)
#define zend_hash_move_backwards(table) zend_hash_move_backwards_ex(table, NULL)
#define zend_hash_has_more_elements(table) zend_hash_has_more_elements_ex(table, NULL)
#define zend_hash_get_current_data(table, data) zend_hash_get_current_data_ex(table, data, NULL)
#define zend_hash_get_current_key(table, name, index, duplicate) \
    zend_hash_get_current_key_ex(table, name, NULL, index, duplicate, NULL)
#define zend_hash_get_current_key_type(table) zend_hash_get_current_key_type_ex(table, NULL)
#define zend_hash_get_current_key_zval(table, key) zend_hash_get_current_key_zval_ex(table, key, NULL)
