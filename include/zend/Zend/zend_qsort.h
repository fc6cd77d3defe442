#pragma once

#include "zend_hash.h"
