#include <algorithm>

#include "library/core/borrowed_functions.h"
#include "library/hash/algorithms.h"
#include "library/openssl/openssl.h"

namespace calf::openssl {
namespace {

enum CipherOption : int64_t { kRawData = 1, kZeroPadding = 2, kDontPadKey = 4 };
enum Direction : int { kDecrypt, kEncrypt };

// Null after a warning.
const EVP_CIPHER* find_cipher(const String& name) {
    const EVP_CIPHER* cipher = crypto().EVP_get_cipherbyname(name.c_str());
    if (cipher == nullptr) function_warning("Unknown cipher algorithm");
    return cipher;
}

// One message. Each step gives false on failure, some after a warning.
class Cipher {
public:
    Cipher(const EVP_CIPHER& kind, Direction direction) : kind_(&kind), direction_(direction) {}

    bool is_authenticated() const {
        return (crypto().EVP_CIPHER_get_flags(kind_) & EVP_CIPH_FLAG_AEAD_CIPHER) != 0;
    }

    // To encrypt, only the size of `tag` counts.
    bool start(std::string key, std::string iv, std::string tag, int64_t options) {
        if (crypto().EVP_CipherInit_ex(context_.get(), kind_, nullptr, nullptr, nullptr, direction_) != 1)
            return false;
        if (!fit_iv(iv) || !set_tag(tag)) return false;
        const auto key_size = static_cast<size_t>(crypto().EVP_CIPHER_get_key_length(kind_));
        const bool is_own_size =
            key.size() > key_size || (key.size() < key_size && (options & kDontPadKey) != 0);
        if (!is_own_size ||
            crypto().EVP_CIPHER_CTX_set_key_length(context_.get(), checked_size(key, 3)) != 1) {
            if (is_own_size && key.size() < key_size)
                return refuse("Key length cannot be set for the cipher algorithm");
            key.resize(key_size);
        }
        if ((options & kZeroPadding) != 0) crypto().EVP_CIPHER_CTX_set_padding(context_.get(), 0);
        return crypto().EVP_CipherInit_ex(context_.get(), nullptr, nullptr, bytes_of(key), bytes_of(iv),
                                          direction_) == 1;
    }

    // Null on failure.
    StringRef run(std::string_view input, std::string_view extra_data) {
        const int size = checked_size(input, 1);
        int written = 0;
        if (is_ccm() && !update(nullptr, written, nullptr, size)) return nullptr;
        if (is_authenticated() &&
            !update(nullptr, written, bytes_of(extra_data), checked_size(extra_data, 7)))
            return nullptr;
        StringRef output = String::uninitialized(input.size() + 2 * size_t{EVP_MAX_BLOCK_LENGTH});
        if (!update(writable(output), written, bytes_of(input), size)) return nullptr;
        int rest = 0;
        const bool is_checked_already = is_ccm() && direction_ == kDecrypt;
        if (!is_checked_already &&
            crypto().EVP_CipherFinal_ex(context_.get(), writable(output) + written, &rest) != 1)
            return nullptr;
        output->set_size(written + rest);
        return output;
    }

    bool get_tag(std::string& tag) {
        return control(EVP_CTRL_AEAD_GET_TAG, tag.size(), tag.data()) ||
               refuse("Retrieving verification tag failed");
    }

private:
    static bool refuse(std::string_view reason) {
        function_warning("{}", reason);
        return false;
    }

    bool is_ccm() const { return crypto().EVP_CIPHER_get_mode(kind_) == EVP_CIPH_CCM_MODE; }

    bool control(int request, size_t size, void* bytes) {
        return size <= INT_MAX &&
               crypto().EVP_CIPHER_CTX_ctrl(context_.get(), request, static_cast<int>(size), bytes) > 0;
    }

    bool update(unsigned char* output, int& written, const unsigned char* input, int size) {
        return crypto().EVP_CipherUpdate(context_.get(), output, &written, input, size) == 1;
    }

    bool fit_iv(std::string& iv) {
        const auto wanted = static_cast<size_t>(crypto().EVP_CIPHER_get_iv_length(kind_));
        // Unless it is told, CCM reads fewer bytes than it claims to.
        if (is_authenticated())
            return control(EVP_CTRL_AEAD_SET_IVLEN, iv.size(), nullptr) ||
                   refuse("Setting of IV length for AEAD mode failed");
        if (iv.size() == wanted) return true;
        if (iv.size() > wanted) {
            function_warning("IV passed is {} bytes long which is longer than the {} expected by selected "
                             "cipher, truncating",
                             iv.size(), wanted);
        } else if (!iv.empty()) {
            function_warning(
                R"(IV passed is only {} bytes long, cipher expects an IV of precisely {} bytes, padding with \0)",
                iv.size(), wanted);
        } else if (direction_ == kEncrypt) {
            function_warning(
                "Using an empty Initialization Vector (iv) is potentially insecure and not recommended");
        }
        iv.resize(wanted);
        return true;
    }

    bool set_tag(std::string& tag) {
        const bool needs_size =
            crypto().EVP_CIPHER_get_mode(kind_) == EVP_CIPH_OCB_MODE || (is_ccm() && direction_ == kEncrypt);
        if (needs_size && !control(EVP_CTRL_AEAD_SET_TAG, tag.size(), nullptr))
            return refuse("Setting tag length for AEAD cipher failed");
        if (direction_ == kEncrypt) return true;
        if (is_authenticated()) {
            return !tag.empty() && (control(EVP_CTRL_AEAD_SET_TAG, tag.size(), tag.data()) ||
                                    refuse("Setting tag for AEAD cipher decryption failed"));
        }
        if (!tag.empty())
            function_warning("The tag cannot be used because the cipher algorithm does not support AEAD");
        return true;
    }

    const EVP_CIPHER* kind_;
    Direction direction_;
    Owned<EVP_CIPHER_CTX> context_{crypto().EVP_CIPHER_CTX_new(), crypto().EVP_CIPHER_CTX_free};
};

Value encrypt(std::string_view text, const String& name, std::string_view key, int64_t options,
              std::string_view iv, Reference* tag_variable, std::string_view extra_data, int64_t tag_size) {
    constexpr int64_t kLongerThanAnyTag = 1024;
    const EVP_CIPHER* kind = find_cipher(name);
    if (kind == nullptr) return false;
    Cipher cipher(*kind, kEncrypt);
    std::string tag(std::clamp<int64_t>(tag_size, 0, kLongerThanAnyTag), '\0');
    const StringRef secret = cipher.start(std::string(key), std::string(iv), tag, options)
                                 ? cipher.run(text, extra_data)
                                 : nullptr;
    if (!secret) return false;
    if (cipher.is_authenticated() && tag_variable == nullptr) {
        function_warning("A tag should be provided when using AEAD mode");
        return false;
    }
    if (cipher.is_authenticated() && !cipher.get_tag(tag)) return false;
    if (tag_variable != nullptr) tag_variable->assign(cipher.is_authenticated() ? Value(tag) : Value());
    return (options & kRawData) != 0 ? Value(secret) : borrow("base64_encode", {secret});
}

Value decrypt(const String& given, const String& name, std::string_view key, int64_t options,
              std::string_view iv, std::optional<std::string_view> tag, std::string_view extra_data) {
    if (name.is_empty()) throw_argument_value_error(2, "must not be empty");
    const EVP_CIPHER* kind = find_cipher(name);
    if (kind == nullptr) return false;
    const Value secret = (options & kRawData) != 0 ? Value(given) : borrow("base64_decode", {given, false});
    Cipher cipher(*kind, kDecrypt);
    const bool is_ready =
        cipher.start(std::string(key), std::string(iv), std::string(tag.value_or("")), options);
    const StringRef text = is_ready ? cipher.run(secret.as_string(), extra_data) : nullptr;
    return text ? Value(text) : Value(false);
}

template <auto Measure>
OrFalse<int64_t> length_for(const String& name) {
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    const EVP_CIPHER* kind = find_cipher(name);
    if (kind == nullptr) return std::nullopt;
    return (crypto().*Measure)(kind);
}

#define ARGUMENTS                                                                                     \
    "string $data, string $cipher_algo, #[SensitiveParameter] string $passphrase, int $options = 0, " \
    "string $iv = '', "

constexpr Builtin kCipherFunctions[] = {
    builtin<encrypt>("openssl_encrypt(#[SensitiveParameter] " ARGUMENTS
                     "&$tag = null, string $aad = '', int $tag_length = 16): string|false"),
    builtin<decrypt>("openssl_decrypt(" ARGUMENTS "?string $tag = null, string $aad = ''): string|false"),
    builtin<length_for<&CryptoModule::EVP_CIPHER_get_iv_length>>(
        "openssl_cipher_iv_length(string $cipher_algo): int|false"),
    builtin<length_for<&CryptoModule::EVP_CIPHER_get_key_length>>(
        "openssl_cipher_key_length(string $cipher_algo): int|false"),
};

#undef ARGUMENTS

constexpr BuiltinConstant kCipherConstants[] = {
    {"OPENSSL_RAW_DATA", int64_t{kRawData}},
    {"OPENSSL_ZERO_PADDING", int64_t{kZeroPadding}},
    {"OPENSSL_DONT_ZERO_PAD_KEY", int64_t{kDontPadKey}},
};

} // namespace

void add_cipher_functions(Library& library) {
    library.add("OpenSSL", kCipherFunctions);
    library.add(kCipherConstants);
}

} // namespace calf::openssl
