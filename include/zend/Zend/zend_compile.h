#pragma once

#include "zend_API.h"
