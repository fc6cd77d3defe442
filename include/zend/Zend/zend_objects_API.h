#pragma once

#include "zend_objects.h"
