#pragma once

#include "../php_ini.h"
