#pragma once

#include <memory>

#include "modules/crypto.h"
#include "runtime/binding/library.h"
#include "runtime/loading/modules.h"

// The part of PHP's openssl that needs no key pair and no network: ciphers, digests, and reading a
// certificate. Composer does not start without the extension, and checks the system's certificates with it.
namespace calf::openssl {

inline const CryptoModule& crypto() {
    return require_module<CryptoModule>();
}

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// OpenSSL counts in ints. Throws for the argument of that number if it is too long for them.
inline int checked_size(std::string_view text, uint32_t number) {
    if (text.size() > INT_MAX / 2) throw_argument_value_error(number, "is too long");
    return static_cast<int>(text.size());
}

inline unsigned char* writable(const StringRef& text) {
    return reinterpret_cast<unsigned char*>(text->mutable_data());
}

void add_cipher_functions(Library& library);
void add_certificate_functions(Library& library);

} // namespace calf::openssl
