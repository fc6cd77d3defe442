// openssl_x509_parse().
#include <ctime>

#include "library/core/borrowed_functions.h"
#include "library/openssl/openssl.h"

namespace calf::openssl {
namespace {

// What `print` writes. Null if it gives 0 or less.
template <typename Print>
Value printed(Print print) {
    const Owned<BIO> output(crypto().BIO_new(crypto().BIO_s_mem()), crypto().BIO_free_all);
    if (print(output.get()) <= 0) return {};
    char* bytes = nullptr;
    const auto size = static_cast<size_t>(crypto().BIO_ctrl(output.get(), BIO_CTRL_INFO, 0, &bytes));
    return size != 0 ? Value(std::string_view(bytes, size)) : Value(String::empty());
}

Value take_text(char* text) {
    const Owned<char> owned(text, crypto().free_text);
    return text != nullptr ? Value(text) : Value();
}

std::string_view bytes_in(const ASN1_STRING* text) {
    return {reinterpret_cast<const char*>(crypto().ASN1_STRING_get0_data(text)),
            static_cast<size_t>(crypto().ASN1_STRING_length(text))};
}

// A part that repeats is a list.
ArrayRef parts_of(const X509_NAME* name, bool is_short) {
    ArrayRef parts = Array::make_hash();
    for (int index = 0; index < crypto().X509_NAME_entry_count(name); ++index) {
        const X509_NAME_ENTRY* entry = crypto().X509_NAME_get_entry(name, index);
        const int kind = crypto().OBJ_obj2nid(crypto().X509_NAME_ENTRY_get_object(entry));
        const Value text = printed([&](BIO* output) {
            return crypto().ASN1_STRING_print_ex(output, crypto().X509_NAME_ENTRY_get_data(entry),
                                                 ASN1_STRFLGS_UTF8_CONVERT) +
                   1;
        });
        Value& place =
            parts->lvalue(*String::make(is_short ? crypto().OBJ_nid2sn(kind) : crypto().OBJ_nid2ln(kind)));
        if (place.is_null()) {
            place = text;
            continue;
        }
        if (!place.is_array()) place = Array::list_of({place});
        place.array_for_write().append(text);
    }
    return parts;
}

int64_t timestamp_of(const ASN1_TIME* time) {
    std::tm calendar{};
    return crypto().ASN1_TIME_to_tm(time, &calendar) == 1 ? timegm(&calendar) : -1;
}

ArrayRef purposes_of(X509* certificate, bool is_short) {
    ArrayRef purposes = Array::make_hash();
    for (int index = 0; index < crypto().X509_PURPOSE_get_count(); ++index) {
        const X509_PURPOSE* purpose = crypto().X509_PURPOSE_get0(index);
        const int id = crypto().X509_PURPOSE_get_id(purpose);
        const char* name =
            is_short ? crypto().X509_PURPOSE_get0_sname(purpose) : crypto().X509_PURPOSE_get0_name(purpose);
        purposes->set(id, Array::list_of({crypto().X509_check_purpose(certificate, id, 0) != 0,
                                          crypto().X509_check_purpose(certificate, id, 1) != 0, name}));
    }
    return purposes;
}

ArrayRef extensions_of(const X509* certificate) {
    ArrayRef extensions = Array::make_hash();
    for (int index = 0; index < crypto().X509_get_ext_count(certificate); ++index) {
        X509_EXTENSION* extension = crypto().X509_get_ext(certificate, index);
        const ASN1_OBJECT* kind = crypto().X509_EXTENSION_get_object(extension);
        std::array<char, 256> number{};
        crypto().OBJ_obj2txt(number.data(), number.size(), kind, 1);
        const int known = crypto().OBJ_obj2nid(kind);
        const Value text =
            printed([&](BIO* output) { return crypto().X509V3_EXT_print(output, extension, 0, 0); });
        extensions->set(known != NID_undef ? crypto().OBJ_nid2sn(known) : number.data(),
                        text.is_set() ? text : Value(bytes_in(crypto().X509_EXTENSION_get_data(extension))));
    }
    return extensions;
}

ArrayRef describe(X509* certificate, bool is_short) {
    const X509_NAME* subject = crypto().X509_get_subject_name(certificate);
    const ASN1_INTEGER* serial = crypto().X509_get0_serialNumber(certificate);
    const Owned<BIGNUM> serial_number(crypto().ASN1_INTEGER_to_BN(serial, nullptr), crypto().BN_free);
    const ASN1_TIME* start = crypto().X509_get0_notBefore(certificate);
    const ASN1_TIME* end = crypto().X509_get0_notAfter(certificate);
    const int signature = crypto().X509_get_signature_nid(certificate);
    ArrayRef facts = Array::make_hash();
    facts->set("name", take_text(crypto().X509_NAME_oneline(subject, nullptr, 0)));
    facts->set("subject", parts_of(subject, is_short));
    facts->set("hash", fmt::format("{:08x}", crypto().X509_subject_name_hash(certificate)));
    facts->set("issuer", parts_of(crypto().X509_get_issuer_name(certificate), is_short));
    facts->set("version", crypto().X509_get_version(certificate));
    facts->set("serialNumber", take_text(crypto().i2s_ASN1_INTEGER(nullptr, serial)));
    facts->set("serialNumberHex", take_text(crypto().BN_bn2hex(serial_number.get())));
    facts->set("validFrom", bytes_in(start));
    facts->set("validTo", bytes_in(end));
    facts->set("validFrom_time_t", timestamp_of(start));
    facts->set("validTo_time_t", timestamp_of(end));
    facts->set("signatureTypeSN", crypto().OBJ_nid2sn(signature));
    facts->set("signatureTypeLN", crypto().OBJ_nid2ln(signature));
    facts->set("signatureTypeNID", signature);
    facts->set("purposes", purposes_of(certificate, is_short));
    facts->set("extensions", extensions_of(certificate));
    return facts;
}

// OpenSSL would ask the terminal for the password of an encrypted block.
int refuse_password(char* /*buffer*/, int /*size*/, int /*is_writing*/, void* /*context*/) {
    return -1;
}

Value parse_certificate(const String& given, bool is_short) {
    const Value source =
        given.view().starts_with("file://") ? borrow("file_get_contents", {given}) : Value(given);
    if (!source.is_string()) return false;
    const std::string_view text = source.as_string();
    const Owned<BIO> input(crypto().BIO_new_mem_buf(text.data(), checked_size(text, 1)),
                           crypto().BIO_free_all);
    const Owned<X509> certificate(crypto().PEM_read_bio_X509(input.get(), nullptr, refuse_password, nullptr),
                                  crypto().X509_free);
    return certificate ? Value(describe(certificate.get(), is_short)) : Value(false);
}

constexpr Builtin kCertificateFunctions[] = {
    builtin<parse_certificate>(
        "openssl_x509_parse(string $certificate, bool $short_names = true): array|false"),
};

} // namespace

void add_certificate_functions(Library& library) {
    library.add("OpenSSL", kCertificateFunctions);
}

} // namespace calf::openssl
