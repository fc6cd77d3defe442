#pragma once

#include "zend_execute.h"
