#pragma once

#include "php_smart_str.h"
