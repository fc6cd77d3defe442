#include <gtest/gtest.h>

#include "pch/runtime.h"
