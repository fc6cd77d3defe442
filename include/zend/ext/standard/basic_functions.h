#pragma once

#include "php_standard.h"
