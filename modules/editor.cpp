#include "modules/editor.h"

CALF_MODULE calf::EditorModule calf_module{};
