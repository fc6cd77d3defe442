#pragma once

#include "../php_version.h"
