#pragma once

#include "zend_objects.h"

#define zend_ce_closure calf_zend_class("Closure")
