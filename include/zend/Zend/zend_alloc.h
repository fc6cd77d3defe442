/* Memory that counts toward memory_limit, and is freed with the engine at the latest. */
#pragma once

#include "zend_types.h"

BEGIN_EXTERN_C()
/* For `count * size + extra` bytes. Failure and overflow are fatal errors, so the result is never null. */
CALF_API(void*, safe_erealloc, void* memory, size_t count, size_t size, size_t extra);
CALF_API(void, efree, void* memory);
CALF_API(size_t, zend_memory_usage, int real_usage);
END_EXTERN_C()

static inline void* safe_emalloc(size_t count, size_t size, size_t extra) {
    return safe_erealloc(NULL, count, size, extra);
}

static inline void* emalloc(size_t size) {
    return safe_emalloc(1, size, 0);
}

static inline void* erealloc(void* memory, size_t size) {
    return safe_erealloc(memory, 1, size, 0);
}

static inline void* ecalloc(size_t count, size_t size) {
    return memset(safe_emalloc(count, size, 0), 0, count * size);
}

static inline char* calf_zend_fill_text(void* memory, const char* text, size_t length) {
    char* copy = (char*)memory;
    if (length != 0) memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

static inline char* estrndup(const char* text, size_t length) {
    return calf_zend_fill_text(safe_emalloc(1, length, 1), text, length);
}

static inline char* estrdup(const char* text) {
    return estrndup(text, strlen(text));
}

/* To be freed with free(). */
static inline char* zend_strndup(const char* text, size_t length) {
    void* memory = malloc(length + 1);
    return memory != NULL ? calf_zend_fill_text(memory, text, length) : NULL;
}

#define pemalloc(size, persistent) ((persistent) ? malloc(size) : emalloc(size))
#define pecalloc(count, size, persistent) ((persistent) ? calloc(count, size) : ecalloc(count, size))
#define perealloc(memory, size, persistent) ((persistent) ? realloc(memory, size) : erealloc(memory, size))
#define pefree(memory, persistent) ((persistent) ? free(memory) : efree(memory))
#define pestrdup(text, persistent) pestrndup(text, strlen(text), persistent)
#define pestrndup(text, length, persistent) \
    ((persistent) ? zend_strndup(text, length) : estrndup(text, length))

static inline void* safe_pemalloc(size_t count, size_t size, size_t extra, int persistent) {
    size_t total;
    if (!persistent) return safe_emalloc(count, size, extra);
    if (__builtin_mul_overflow(count, size, &total) || __builtin_add_overflow(total, extra, &total))
        return NULL;
    return malloc(total);
}

#define ALLOCA_FLAG(name)
#define do_alloca(size, flag) emalloc(size)
#define free_alloca(memory, flag) efree(memory)
#define str_efree(text) efree((void*)(text))
#define STR_FREE(text) efree((void*)(text))
#define STR_EMPTY_ALLOC() estrdup("")
#define ALLOC_HASHTABLE(table) ((table) = (HashTable*)emalloc(sizeof(HashTable)))
#define FREE_HASHTABLE(table) efree(table)
