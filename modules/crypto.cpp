#include "modules/crypto.h"

namespace {

void free_text(char* text) {
    OPENSSL_free(text);
}

bool is_available(int kind, const char* name) {
    ERR_set_mark();
    EVP_MD* digest = kind == OBJ_NAME_TYPE_MD_METH ? EVP_MD_fetch(nullptr, name, nullptr) : nullptr;
    EVP_CIPHER* cipher =
        kind == OBJ_NAME_TYPE_CIPHER_METH ? EVP_CIPHER_fetch(nullptr, name, nullptr) : nullptr;
    const bool is_found = digest != nullptr || cipher != nullptr;
    EVP_MD_free(digest);
    EVP_CIPHER_free(cipher);
    ERR_pop_to_mark();
    return is_found;
}

} // namespace

CALF_MODULE calf::CryptoModule calf_module{free_text, is_available};
