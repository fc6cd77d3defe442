#pragma once

#include "php_var.h"

#define php_base64_encode(bytes, size, length) \
    ((unsigned char*)calf_zend_filter_text("base64_encode", bytes, size, length))
#define php_base64_decode(text, size, length) \
    ((unsigned char*)calf_zend_filter_text("base64_decode", text, size, length))
