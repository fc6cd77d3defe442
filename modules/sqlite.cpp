#include "modules/sqlite.h"

CALF_MODULE calf::SqliteModule calf_module{};
