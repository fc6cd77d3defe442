#include "modules/magic.h"

CALF_MODULE calf::MagicModule calf_module{};
