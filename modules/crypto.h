#pragma once

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "modules/module.h"

namespace calf {

// OpenSSL's libcrypto, from version 3.
struct CryptoModule {
    static constexpr const char* kName = "crypto";

    void (*free_text)(char* text);
    // OpenSSL knows the names of old methods that it no longer has. `kind` is an OBJ_NAME_TYPE_*.
    bool (*is_available)(int kind, const char* name);

    CALF_LINKED(ASN1_INTEGER_to_BN);
    CALF_LINKED(ASN1_STRING_get0_data);
    CALF_LINKED(ASN1_STRING_length);
    CALF_LINKED(ASN1_STRING_print_ex);
    CALF_LINKED(ASN1_TIME_to_tm);
    CALF_LINKED(BIO_ctrl);
    CALF_LINKED(BIO_free_all);
    CALF_LINKED(BIO_new);
    CALF_LINKED(BIO_new_mem_buf);
    CALF_LINKED(BIO_s_mem);
    CALF_LINKED(BN_bn2hex);
    CALF_LINKED(BN_free);
    CALF_LINKED(ERR_error_string_n);
    CALF_LINKED(ERR_get_error);
    CALF_LINKED(EVP_CIPHER_CTX_ctrl);
    CALF_LINKED(EVP_CIPHER_CTX_free);
    CALF_LINKED(EVP_CIPHER_CTX_new);
    CALF_LINKED(EVP_CIPHER_CTX_set_key_length);
    CALF_LINKED(EVP_CIPHER_CTX_set_padding);
    CALF_LINKED(EVP_CIPHER_get_flags);
    CALF_LINKED(EVP_CIPHER_get_iv_length);
    CALF_LINKED(EVP_CIPHER_get_key_length);
    CALF_LINKED(EVP_CIPHER_get_mode);
    CALF_LINKED(EVP_CipherFinal_ex);
    CALF_LINKED(EVP_CipherInit_ex);
    CALF_LINKED(EVP_CipherUpdate);
    CALF_LINKED(EVP_Digest);
    CALF_LINKED(EVP_get_cipherbyname);
    CALF_LINKED(EVP_get_digestbyname);
    CALF_LINKED(OBJ_NAME_do_all);
    CALF_LINKED(OBJ_nid2ln);
    CALF_LINKED(OBJ_nid2sn);
    CALF_LINKED(OBJ_obj2nid);
    CALF_LINKED(OBJ_obj2txt);
    CALF_LINKED(OPENSSL_init_crypto);
    CALF_LINKED(PEM_read_bio_X509);
    CALF_LINKED(PKCS5_PBKDF2_HMAC);
    CALF_LINKED(X509V3_EXT_print);
    CALF_LINKED(X509_EXTENSION_get_data);
    CALF_LINKED(X509_EXTENSION_get_object);
    CALF_LINKED(X509_NAME_ENTRY_get_data);
    CALF_LINKED(X509_NAME_ENTRY_get_object);
    CALF_LINKED(X509_NAME_entry_count);
    CALF_LINKED(X509_NAME_get_entry);
    CALF_LINKED(X509_NAME_oneline);
    CALF_LINKED(X509_PURPOSE_get0);
    CALF_LINKED(X509_PURPOSE_get0_name);
    CALF_LINKED(X509_PURPOSE_get0_sname);
    CALF_LINKED(X509_PURPOSE_get_count);
    CALF_LINKED(X509_PURPOSE_get_id);
    CALF_LINKED(X509_check_purpose);
    CALF_LINKED(X509_free);
    CALF_LINKED(X509_get0_notAfter);
    CALF_LINKED(X509_get0_notBefore);
    CALF_LINKED(X509_get0_serialNumber);
    CALF_LINKED(X509_get_ext);
    CALF_LINKED(X509_get_ext_count);
    CALF_LINKED(X509_get_issuer_name);
    CALF_LINKED(X509_get_signature_nid);
    CALF_LINKED(X509_get_subject_name);
    CALF_LINKED(X509_get_version);
    CALF_LINKED(X509_subject_name_hash);
    CALF_LINKED(i2s_ASN1_INTEGER);
};

} // namespace calf
