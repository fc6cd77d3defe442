#include "library/standard/strings/urls.h"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

enum Component : int64_t { kScheme, kHost, kPort, kUser, kPass, kPath, kQuery, kFragment, kComponentCount };

struct ComponentNames {
    ArrayRef list = Array::list_of({"scheme", "host", "port", "user", "pass", "path", "query", "fragment"});
};

constexpr ByteSet kPortDigits = ByteSet::where(is_digit);
constexpr ByteSet kSchemeBytes = ByteSet::where(
    [](char byte) { return is_alphanumeric(byte) || byte == '+' || byte == '-' || byte == '.'; });
constexpr ByteSet kAuthorityEnds("/?#");
constexpr size_t kLongestPort = 5;

// PHP's lenient reading, which also takes partial URLs such as "host:80" and "//host".
class UrlParser {
public:
    explicit UrlParser(std::string_view url) : rest_(url) {}

    // False if the URL is malformed.
    bool parse() {
        Next next = read_start();
        if (next == Next::Authority) next = read_authority();
        if (next == Next::Path) read_path();
        return next != Next::Failure;
    }

    // Null if the URL has none.
    const Value& component(int64_t which) const { return components_[which]; }

private:
    enum class Next : uint8_t { Authority, Path, End, Failure };

    void set(Component which, std::string_view text) {
        StringRef copy = String::uninitialized(text.size());
        std::replace_copy_if(text.begin(), text.end(), copy->mutable_data(), is_control, '_');
        components_[which] = std::move(copy);
    }

    bool set_port(std::string_view text) {
        const std::string digits(text);
        char* end = nullptr;
        const long port = std::strtol(digits.c_str(), &end, 10);
        components_[kPort] = port;
        return text.size() <= kLongestPort && end != digits.c_str() && port >= 0 && port <= UINT16_MAX;
    }

    Next skip_double_slash() {
        if (!rest_.starts_with("//")) return Next::Path;
        rest_.remove_prefix(2);
        return Next::Authority;
    }

    // The digits after `colon`, if they look like a port.
    std::string_view port_after(size_t colon) const {
        const size_t end = kPortDigits.skip_members(rest_, colon + 1);
        const std::string_view digits = rest_.substr(colon + 1, end - colon - 1);
        return digits.size() <= kLongestPort && (end == rest_.size() || rest_[end] == '/') ? digits : "";
    }

    Next read_start() {
        const size_t colon = rest_.find(':');
        if (colon == kNotFound) return skip_double_slash();
        if (colon == 0) return read_without_scheme(colon);
        if (kSchemeBytes.skip_members(rest_) < colon) {
            const bool may_be_port = colon + 1 < rest_.size() && colon < rest_.find_first_of("?#");
            return may_be_port ? read_without_scheme(colon) : skip_double_slash();
        }
        return port_after(colon).empty() ? read_scheme(colon) : read_without_scheme(colon);
    }

    Next read_without_scheme(size_t colon) {
        if (colon + 1 == rest_.size()) return Next::Failure;
        const std::string_view port = port_after(colon);
        const Next next = skip_double_slash();
        if (port.empty()) return next;
        return set_port(port) ? Next::Authority : Next::Failure;
    }

    Next read_scheme(size_t colon) {
        const std::string_view scheme = rest_.substr(0, colon);
        set(kScheme, scheme);
        rest_.remove_prefix(colon + 1);
        if (rest_.empty()) return Next::End;
        if (skip_double_slash() == Next::Path) return Next::Path;
        if (!equals_ignoring_case(scheme, "file") || !rest_.starts_with('/')) return Next::Authority;
        if (peek_at(rest_, 2) == ':') rest_.remove_prefix(1); // file:///c:/
        return Next::Path;
    }

    Next read_authority() {
        std::string_view host = rest_.substr(0, kAuthorityEnds.next_member(rest_));
        rest_.remove_prefix(host.size());
        if (const size_t at = host.rfind('@'); at != kNotFound) {
            const std::string_view login = host.substr(0, at);
            const size_t colon = login.find(':');
            set(kUser, login.substr(0, colon));
            if (colon != kNotFound) set(kPass, login.substr(colon + 1));
            host.remove_prefix(at + 1);
        }
        const bool is_bare_ipv6 = host.starts_with('[') && host.ends_with(']');
        if (const size_t colon = host.rfind(':'); colon != kNotFound && !is_bare_ipv6) {
            const std::string_view port = host.substr(colon + 1);
            const bool has_port = components_[kPort].is_int() && components_[kPort].as_int() != 0;
            if (!has_port && !port.empty() && !set_port(port)) return Next::Failure;
            host = host.substr(0, colon);
        }
        if (host.empty()) return Next::Failure;
        set(kHost, host);
        return rest_.empty() ? Next::End : Next::Path;
    }

    void cut_off(Component which, char mark) {
        const size_t at = rest_.find(mark);
        if (at == kNotFound) return;
        set(which, rest_.substr(at + 1));
        rest_ = rest_.substr(0, at);
    }

    void read_path() {
        const bool was_empty = rest_.empty();
        cut_off(kFragment, '#');
        cut_off(kQuery, '?');
        if (was_empty || !rest_.empty()) set(kPath, rest_);
    }

    std::string_view rest_;
    std::array<Value, kComponentCount> components_;
};

constexpr Builtin kUrlsFunctions[] = {
    builtin<parse_url>("parse_url(string $url, int $component = -1): array|string|int|false|null"),
};

constexpr BuiltinConstant kUrlsConstants[] = {
    {"PHP_URL_SCHEME", kScheme}, {"PHP_URL_HOST", kHost},         {"PHP_URL_PORT", kPort},
    {"PHP_URL_USER", kUser},     {"PHP_URL_PASS", kPass},         {"PHP_URL_PATH", kPath},
    {"PHP_URL_QUERY", kQuery},   {"PHP_URL_FRAGMENT", kFragment},
};

} // namespace

Value parse_url(std::string_view url, int64_t component) {
    UrlParser parser(url);
    if (!parser.parse()) return false;
    if (component >= kComponentCount) {
        throw_argument_value_error(2, "must be a valid URL component identifier, {} given", component);
    }
    if (component >= 0) return parser.component(component);
    const Array& names = *runtime().state<ComponentNames>().list;
    ArrayRef components = Array::make_hash(kComponentCount);
    for (int64_t which = 0; which < kComponentCount; ++which) {
        const Value& text = parser.component(which);
        if (text.is_set()) components->set(names.value_at(which).as_string(), text);
    }
    return components;
}

void add_url_functions(Library& library) {
    library.add(kStringsArea, kUrlsFunctions);
    library.add(kUrlsConstants);
}

} // namespace calf
