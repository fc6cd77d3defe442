#include "modules/passwords.h"

CALF_MODULE calf::PasswordsModule calf_module{};
