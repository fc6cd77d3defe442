#pragma once

#include "spprintf.h"
