#pragma once

#include "info.h"
#include "php_smart_str.h"
#include "php_string.h"
#include "php_var.h"
