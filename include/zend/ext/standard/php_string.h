#pragma once

#include "../../php.h"

#define php_memnstr zend_memnstr

static inline char* calf_zend_map_bytes(char* text, size_t length, int (*map)(int)) {
    size_t at;
    for (at = 0; at < length; ++at) {
        text[at] = (char)map((unsigned char)text[at]);
    }
    return text;
}

#define php_strtolower(text, length) calf_zend_map_bytes(text, length, tolower)
#define php_strtoupper(text, length) calf_zend_map_bytes(text, length, toupper)
