#include "library/core/left_out.h"

#include <algorithm>

#include "runtime/settings/extensions.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

// Names are separated by spaces, and one that ends in * stands for all that start so.
struct Family {
    Missing kind;
    std::string_view extension;
    std::string_view names;
};

constexpr Missing kFunction = Missing::Function;
constexpr Missing kClass = Missing::Class;
constexpr Missing kConstant = Missing::Constant;

// These count only while the extension is not loaded, since calf's own have misspellings too.
constexpr Family kWholeExtensions[] = {
    {kFunction, "apcu", "apcu_*"},
    {kFunction, "bcmath",
     "bcadd bcsub bcmul bcdiv* bcmod bcpow* bcsqrt bccomp bcscale bcfloor bcceil bcround"},
    {kFunction, "bz2", "bzopen bzread bzwrite bzflush bzclose bzerr* bzcompress bzdecompress"},
    {kFunction, "calendar",
     "cal_* easter_* jdto* jddayofweek jdmonthname frenchtojd gregoriantojd jewishtojd juliantojd "
     "unixtojd"},
    {kFunction, "ctype", "ctype_*"},
    {kFunction, "curl", "curl_*"},
    {kFunction, "exif", "exif_*"},
    {kFunction, "fileinfo", "finfo_* mime_content_type"},
    {kFunction, "filter", "filter_*"},
    {kFunction, "ftp", "ftp_*"},
    {kFunction, "gd",
     "gd_info imagecreate* imagecolor* imagecopy* imagefill* imagepng imagejpeg imagegif imagewebp "
     "imagesx imagesy"},
    {kFunction, "gettext", "gettext ngettext dgettext textdomain bindtextdomain"},
    {kFunction, "gmp", "gmp_*"},
    {kFunction, "iconv", "iconv*"},
    {kFunction, "intl",
     "intl* collator_* datefmt_* numfmt_* idn_* locale_* msgfmt_* resourcebundle_* transliterator_*"},
    {kFunction, "ldap", "ldap_*"},
    {kFunction, "libxml", "libxml_*"},
    {kFunction, "mbstring", "mb_*"},
    {kFunction, "mysqli", "mysqli_*"},
    {kFunction, "openssl", "openssl_*"},
    {kFunction, "pcntl", "pcntl_*"},
    {kFunction, "pgsql", "pg_*"},
    {kFunction, "posix", "posix_*"},
    {kFunction, "readline", "readline_*"},
    {kFunction, "session", "session_*"},
    {kFunction, "shmop", "shmop_*"},
    {kFunction, "SimpleXML", "simplexml_*"},
    {kFunction, "soap", "use_soap_error_handler is_soap_fault"},
    {kFunction, "sockets", "socket_*"},
    {kFunction, "sodium", "sodium_*"},
    {kFunction, "sysvmsg", "msg_*"},
    {kFunction, "sysvsem", "sem_*"},
    {kFunction, "sysvshm", "shm_*"},
    {kFunction, "tokenizer", "token_get_all token_name"},
    {kFunction, "xml", "xml_*"},
    {kFunction, "xmlwriter", "xmlwriter_*"},
    {kFunction, "Zend OPcache", "opcache_*"},
    {kFunction, "zip", "zip_*"},
    {kFunction, "zlib", "gz* zlib_* deflate_* inflate_*"},
    {kClass, "bcmath", "BcMath\\Number"},
    {kClass, "curl", "CURLFile CURLStringFile CurlHandle CurlMultiHandle CurlShare*"},
    {kClass, "dom", "DOMDocument DOMElement DOMImplementation DOMNode DOMText DOMXPath"},
    {kClass, "FFI", "FFI FFI\\*"},
    {kClass, "fileinfo", "finfo"},
    {kClass, "ftp", "FTP\\Connection"},
    {kClass, "gmp", "GMP"},
    {kClass, "intl",
     "Intl* Collator NumberFormatter Locale MessageFormatter ResourceBundle Transliterator Spoofchecker "
     "UConverter"},
    {kClass, "mysqli", "mysqli*"},
    {kClass, "PDO", "PDO"},
    {kClass, "pdo_mysql", "Pdo\\Mysql"},
    {kClass, "pdo_pgsql", "Pdo\\Pgsql"},
    {kClass, "pgsql", "PgSql\\*"},
    {kClass, "Phar", "Phar"},
    {kClass, "session",
     "SessionHandler SessionHandlerInterface SessionIdInterface SessionUpdateTimestampHandlerInterface"},
    {kClass, "SimpleXML", "SimpleXMLElement"},
    {kClass, "soap", "SoapClient SoapServer SoapFault SoapHeader SoapParam SoapVar Soap\\*"},
    {kClass, "sockets", "Socket AddressInfo"},
    {kClass, "sodium", "SodiumException"},
    {kClass, "sqlite3", "SQLite3*"},
    {kClass, "shmop", "Shmop"},
    {kClass, "sysvmsg", "SysvMessageQueue"},
    {kClass, "sysvsem", "SysvSemaphore"},
    {kClass, "sysvshm", "SysvSharedMemory"},
    {kClass, "tokenizer", "PhpToken"},
    {kClass, "uri", "Uri\\*"},
    {kClass, "xmlreader", "XMLReader"},
    {kClass, "xmlwriter", "XMLWriter"},
    {kClass, "xsl", "XSLTProcessor"},
    {kClass, "zip", "ZipArchive"},
    {kConstant, "curl", "CURL*"},
    {kConstant, "fileinfo", "FILEINFO_*"},
    {kConstant, "intl", "INTL_* IDNA_*"},
    {kConstant, "session", "PHP_SESSION_*"},
    {kConstant, "sockets", "AF_* SOCK_* SOL_* SO_* SOCKET_*"},
    {kConstant, "sodium", "SODIUM_*"},
    {kConstant, "sqlite3", "SQLITE3_*"},
    {Missing::Wrapper, "bz2", "compress.bzip2"},
    {Missing::Wrapper, "Phar", "phar"},
    {Missing::Wrapper, "zip", "zip"},
    {Missing::Wrapper, "zlib", "compress.zlib"},
    {Missing::Driver, "pdo_mysql", "mysql"},
    {Missing::Driver, "pdo_pgsql", "pgsql"},
};

constexpr Family kPartsOfExtensions[] = {
    {kFunction, "date", "date_sunrise date_sunset date_sun_info"},
    {kFunction, "dom", "Dom\\import_simplexml"},
    {kFunction, "filter", "filter_has_var filter_input filter_input_array"},
    {kFunction, "iconv", "iconv_set_encoding"},
    {kFunction, "intl", "grapheme_levenshtein normalizer_get_raw_decomposition"},
    {kFunction, "mbstring",
     "mb_language mb_http_* mb_preferred_mime_name mb_parse_str mb_output_handler mb_convert_kana "
     "mb_send_mail mb_regex_set_options mb_ereg*"},
    {kFunction, "openssl",
     "openssl_x509_* openssl_pkey_* openssl_pkcs* openssl_cms_* openssl_csr_* openssl_spki_* "
     "openssl_private_* openssl_public_* openssl_get_p* openssl_get_cert_locations "
     "openssl_get_curve_names openssl_free_key openssl_dh_compute_key openssl_sign openssl_verify "
     "openssl_seal openssl_open"},
    {kFunction, "pcntl",
     "pcntl_waitid pcntl_sigprocmask pcntl_sigwaitinfo pcntl_sigtimedwait pcntl_wifcontinued "
     "pcntl_getpriority pcntl_setpriority pcntl_unshare pcntl_getcpu* pcntl_setcpuaffinity"},
    {kFunction, "posix",
     "posix_set* posix_getgroups posix_getlogin posix_getpgid posix_getsid posix_times posix_ctermid "
     "posix_ttyname posix_getcwd posix_mkfifo posix_mknod posix_access posix_eaccess posix_getrlimit "
     "posix_initgroups posix_sysconf posix_pathconf posix_fpathconf"},
    {kFunction, "standard",
     "header_register_callback output_reset_rewrite_vars output_add_rewrite_var highlight_file "
     "show_source highlight_string getservby* getprotoby* register_tick_function "
     "unregister_tick_function is_uploaded_file move_uploaded_file get_browser strptime gethostby* dns_* "
     "checkdnsrr getmxrr net_get_interfaces ftok nl_langinfo hebrev chroot get_meta_tags fsockopen "
     "pfsockopen http_get_last_response_headers http_clear_last_response_headers request_parse_body "
     "image_type_to_* getimagesize* phpcredits iptcembed iptcparse mail stream_socket_* "
     "stream_get_transports get_headers dl cli_set_process_title cli_get_process_title"},
    {kFunction, "zlib", "ob_gzhandler zlib_get_coding_type"},
    {kClass, "dom", "Dom\\* DOMNotation"},
    {kClass, "openssl", "OpenSSL*"},
    {kClass, "pcntl", "Pcntl\\QosClass"},
    {kClass, "Phar", "PharData"},
    {kConstant, "filter", "INPUT_GET INPUT_POST INPUT_COOKIE INPUT_ENV INPUT_SERVER"},
    {kConstant, "openssl", "OPENSSL_* X509_* PKCS7_*"},
    {kConstant, "standard",
     "DNS_* IMAGETYPE_* STREAM_CLIENT_* STREAM_SERVER_* STREAM_CRYPTO_* STREAM_SHUT_*"},
    {Missing::Wrapper, "openssl", "https ftps"},
    {Missing::Wrapper, "standard", "http ftp"},
    {Missing::Encoding, "mbstring",
     "EUC-JP-2004 SJIS-* UTF-8-Mobile* CP51932 CP5022* ISO-2022-JP-* GB18030-2022 HZ"},
    {Missing::Hash, "hash", "ripemd128 ripemd256 ripemd320 whirlpool tiger* snefru* gost* haval*"},
};

bool includes(const Family& family, std::string_view name) {
    for (std::string_view rest = family.names; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find(' '));
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
        const size_t size = word.ends_with('*') ? word.size() - 1 : std::string_view::npos;
        if (equals_ignoring_case(word.substr(0, size), name.substr(0, size))) return true;
    }
    return false;
}

} // namespace

std::string_view extension_left_out(Missing kind, std::string_view name) {
    for (const Family& family : kPartsOfExtensions) {
        if (family.kind == kind && includes(family, name)) return family.extension;
    }
    for (const Family& family : kWholeExtensions) {
        if (family.kind == kind && includes(family, name) && !is_extension_loaded(family.extension))
            return family.extension;
    }
    // In a namespace, a function or constant falls back on the global one.
    const size_t separator = name.rfind('\\');
    const bool falls_back = separator != std::string_view::npos && (kind == kFunction || kind == kConstant);
    return falls_back ? extension_left_out(kind, name.substr(separator + 1)) : "";
}

} // namespace calf
