#pragma once

#include "php_var.h"

#define php_url_encode(text, size, length) calf_zend_filter_text("urlencode", text, size, length)
#define php_raw_url_encode(text, size, length) calf_zend_filter_text("rawurlencode", text, size, length)
