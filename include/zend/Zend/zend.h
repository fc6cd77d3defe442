#pragma once

#include "zend_alloc.h"
#include "zend_errors.h"
#include "zend_hash.h"
#include "zend_objects.h"
#include "zend_operators.h"
#include "zend_variables.h"

#define ZEND_VERSION "2.6.0"
#define ZEND_ENGINE_2
