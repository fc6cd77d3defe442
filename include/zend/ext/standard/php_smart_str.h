/* A growing buffer. It starts zeroed, and `c` is from emalloc(). */
#pragma once

#include "../../php.h"

typedef struct {
    char* c;
    size_t len;
    size_t a; /* The room, without that of the NUL. */
} smart_str;

static inline void smart_str_appendl(smart_str* buffer, const void* bytes, size_t size) {
    if (buffer->c == NULL) buffer->len = buffer->a = 0;
    if (buffer->c == NULL || size > buffer->a - buffer->len) {
        buffer->c = (char*)safe_erealloc(buffer->c, 2, buffer->len + size, 1);
        buffer->a = 2 * (buffer->len + size);
    }
    if (size != 0) memcpy(buffer->c + buffer->len, bytes, size);
    buffer->len += size;
}

static inline void smart_str_appends(smart_str* buffer, const char* text) {
    smart_str_appendl(buffer, text, strlen(text));
}

static inline void smart_str_appendc(smart_str* buffer, char byte) {
    smart_str_appendl(buffer, &byte, 1);
}

static inline void smart_str_append(smart_str* buffer, const smart_str* more) {
    smart_str_appendl(buffer, more->c, more->len);
}

static inline void smart_str_append_long(smart_str* buffer, long number) {
    char digits[MAX_LENGTH_OF_LONG];
    smart_str_appendl(buffer, digits, (size_t)snprintf(digits, sizeof digits, "%ld", number));
}

static inline void smart_str_append_unsigned(smart_str* buffer, unsigned long number) {
    char digits[MAX_LENGTH_OF_LONG];
    smart_str_appendl(buffer, digits, (size_t)snprintf(digits, sizeof digits, "%lu", number));
}

static inline void smart_str_0(smart_str* buffer) {
    if (buffer->c != NULL) buffer->c[buffer->len] = '\0';
}

static inline void smart_str_free(smart_str* buffer) {
    efree(buffer->c);
    memset(buffer, 0, sizeof *buffer);
}
