#pragma once

#include "base64.h"
#include "info.h"
#include "php_smart_str.h"
#include "php_string.h"
#include "php_var.h"
#include "url.h"
