// The headers of a response, as PHP's command has them: they are checked and never sent, and only the status
// can be read back.
#include <algorithm>

#include "library/standard/process/process.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/output/output_start.h"
#include "runtime/values/ascii.h"

namespace calf::process {
namespace {

struct Response {
    int64_t status = 0;
    bool has_status_line = false;
};

int64_t& response_status() {
    return runtime().state<Response>().status;
}

bool contains_any(std::string_view text, std::string_view characters) {
    return text.find_first_of(characters) != std::string_view::npos;
}

bool may_change_headers() {
    const std::optional<OutputStart>& start = output_start();
    if (!start) return true;
    warning("Cannot modify header information - headers already sent by (output started at {}:{})",
            start->file, start->line);
    return false;
}

// Warns if it is not.
bool is_one_header(std::string_view line) {
    const size_t flaw = line.find_first_of(std::string_view("\r\n\0", 3));
    if (flaw == std::string_view::npos) return true;
    warning("Header may not contain {}",
            line[flaw] == '\0' ? "NUL bytes" : "more than a single header, new line detected");
    return false;
}

void add_header(std::string_view text, bool /*replace*/, int64_t status) {
    const std::string line = lowercase(text.substr(0, text.find_last_not_of(" \t\r\n\v\f") + 1));
    if (!may_change_headers() || line.empty() || !is_one_header(line)) return;
    int64_t& current = response_status();
    if (line.starts_with("http/")) runtime().state<Response>().has_status_line = true;
    if (status != 0) {
        current = status;
    } else if (line.starts_with("http/")) {
        current = contains_any(line, " ") ? std::strtol(&line[line.find(' ')], nullptr, 10) : 200;
    } else if (line.starts_with("location:") && current / 100 != 3 && current != 201) {
        current = 302;
    } else if (line.starts_with("www-authenticate:")) {
        current = 401;
    }
}

void remove_header(const String* name) {
    if (may_change_headers() && name && contains_any(*name, ":"))
        warning("Header to delete may not contain colon.");
}

Value change_response_status(int64_t status) {
    if (status == 0) return response_status() != 0 ? Value(response_status()) : Value(false);
    if (const std::optional<OutputStart>& start = output_start()) {
        function_warning("Cannot set response code - headers already sent (output started at {}:{})",
                         start->file, start->line);
        return false;
    }
    if (runtime().state<Response>().has_status_line)
        function_warning("Calling http_response_code() after header('HTTP/...') has no effect");
    const int64_t previous = std::exchange(response_status(), status);
    return previous != 0 ? Value(previous) : Value(true);
}

bool are_headers_sent(Reference* file, Reference* line) {
    const std::optional<OutputStart>& start = output_start();
    if (line) line->assign(start ? start->line : 0);
    if (file) file->assign(start ? start->file : "");
    return start.has_value();
}

ArrayRef list_headers() {
    return Array::empty();
}

struct Cookie {
    void set(ArrayKey key, const Value& value) {
        if (key.is_int())
            throw_value_error("{}(): option array cannot have numeric keys", running_function_name());
        const std::string name = lowercase(key.as_string());
        if (name == "expires") {
            expires = to_int(value);
        } else if (name == "path" || name == "domain") {
            (name == "path" ? path : domain) = to_string(value);
        } else if (name == "secure" || name == "partitioned") {
            (name == "secure" ? is_secure : is_partitioned) = to_bool(value);
        } else if (name != "httponly" && name != "samesite") {
            throw_value_error(R"({}(): option "{}" is invalid)", running_function_name(), key.as_string());
        }
    }

    int64_t expires = 0;
    StringRef path;
    StringRef domain;
    bool is_secure = false;
    bool is_partitioned = false;
};

constexpr std::string_view kCookieSeparators = ",; \t\r\n\v\f";
constexpr std::string_view kCookieSeparatorNames = R"(",", ";", " ", "\t", "\r", "\n", "\013", or "\014")";

void check_cookie(const Cookie& cookie) {
    constexpr int64_t kYear10000 = 253402300800;
    const std::string caller = running_function_name();
    if (contains_any(*cookie.path, kCookieSeparators))
        throw_value_error(R"({}(): "path" option cannot contain {})", caller, kCookieSeparatorNames);
    if (contains_any(*cookie.domain, kCookieSeparators))
        throw_value_error(R"({}(): "domain" option cannot contain {})", caller, kCookieSeparatorNames);
    if (cookie.expires >= kYear10000)
        throw_value_error(R"({}(): "expires" option cannot have a year greater than 9999)", caller);
    if (cookie.is_partitioned && !cookie.is_secure)
        throw_value_error(R"({}(): "partitioned" option cannot be used without "secure" option)", caller);
}

template <bool IsRaw>
bool set_cookie(Frame& frame, std::string_view name, std::string_view value, const Value& expiry,
                const String& path, const String& domain, bool is_secure, bool /*is_http_only*/) {
    Cookie cookie{expiry.is_int() ? expiry.as_int() : 0, path, domain, is_secure};
    if (expiry.is_array()) {
        if (frame.argument_count != 3) {
            throw_new(
                "ArgumentCountError",
                running_function_name() +
                    "(): Expects exactly 3 arguments when argument #3 ($expires_or_options) is an array");
        }
        for (const auto [key, option] : expiry.as_array()) {
            cookie.set(key, option);
        }
    }
    if (name.empty()) throw_argument_value_error(1, "must not be empty");
    if (contains_any(name, "=") || contains_any(name, kCookieSeparators))
        throw_argument_value_error(1, R"(cannot contain "=", {})", kCookieSeparatorNames);
    if (IsRaw && contains_any(value, kCookieSeparators))
        throw_argument_value_error(2, "cannot contain {}", kCookieSeparatorNames);
    check_cookie(cookie);
    return may_change_headers();
}

// A command has no client to lose.
int64_t connection_status() {
    return 0;
}

int64_t ignore_user_abort(std::optional<bool> enable) {
    const bool was_enabled = runtime().settings.get_bool("ignore_user_abort");
    if (enable) runtime().settings.set_from_script("ignore_user_abort", *enable ? "1" : "0");
    return was_enabled ? 1 : 0;
}

constexpr Builtin kHeaderFunctions[] = {
    builtin<add_header>("header(string $header, bool $replace = true, int $response_code = 0): void"),
    builtin<remove_header>("header_remove(?string $name = null): void"),
    builtin<change_response_status>("http_response_code(int $response_code = 0): int|bool"),
    builtin<are_headers_sent>("headers_sent(&$filename = null, &$line = null): bool"),
    builtin<list_headers>("headers_list(): array"),
    builtin<set_cookie<false>>(
        "setcookie(string $name, string $value = '', array|int $expires_or_options = 0, string $path = '', "
        "string $domain = '', bool $secure = false, bool $httponly = false): bool"),
    builtin<set_cookie<true>>(
        "setrawcookie(string $name, string $value = '', array|int $expires_or_options = 0, string $path = "
        "'', string $domain = '', bool $secure = false, bool $httponly = false): bool"),
    builtin<connection_status>("connection_aborted(): int"),
    builtin<connection_status>("connection_status(): int"),
    builtin<ignore_user_abort>("ignore_user_abort(?bool $enable = null): int"),
};

constexpr BuiltinConstant kConnectionConstants[] = {
    {"CONNECTION_NORMAL", int64_t{0}},     {"CONNECTION_ABORTED", int64_t{1}},
    {"CONNECTION_TIMEOUT", int64_t{2}},    {"UPLOAD_ERR_OK", int64_t{0}},
    {"UPLOAD_ERR_INI_SIZE", int64_t{1}},   {"UPLOAD_ERR_FORM_SIZE", int64_t{2}},
    {"UPLOAD_ERR_PARTIAL", int64_t{3}},    {"UPLOAD_ERR_NO_FILE", int64_t{4}},
    {"UPLOAD_ERR_NO_TMP_DIR", int64_t{6}}, {"UPLOAD_ERR_CANT_WRITE", int64_t{7}},
    {"UPLOAD_ERR_EXTENSION", int64_t{8}},
};

} // namespace

void add_header_builtins(Library& library) {
    library.add("output", kHeaderFunctions);
    library.add(kConnectionConstants);
}

} // namespace calf::process
