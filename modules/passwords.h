#pragma once

#include <argon2.h>
#include <crypt.h>

#include "modules/module.h"

namespace calf {

// libcrypt and libargon2.
struct PasswordsModule {
    static constexpr const char* kName = "passwords";

    CALF_LINKED(argon2_encodedlen);
    CALF_LINKED(argon2_error_message);
    CALF_LINKED(argon2_hash);
    CALF_LINKED(argon2_verify);
    CALF_LINKED(crypt_gensalt_rn);
    CALF_LINKED(crypt_rn);
};

} // namespace calf
