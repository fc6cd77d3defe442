#include <arpa/inet.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "library/filter/filters.h"
#include "library/standard/strings/encoding.h"
#include "library/standard/strings/text.h"
#include "library/standard/strings/urls.h"
#include "runtime/values/utf8.h"

// Checking the addresses of machines, pages and mailboxes.
namespace calf::filter {
namespace {

using Address = std::array<uint8_t, sizeof(in6_addr)>;

std::optional<Address> read_address(std::string_view text, int family) {
    Address address{};
    if (text.size() >= INET6_ADDRSTRLEN || text.find('\0') != kNotFound) return std::nullopt;
    if (inet_pton(family, std::string(text).c_str(), address.data()) != 1) return std::nullopt;
    return address;
}

int family_of(std::string_view address) {
    return address.find(':') == kNotFound ? AF_INET : AF_INET6;
}

// A block of RFC 6890. None is global.
struct SpecialBlock {
    char first[16];
    unsigned prefix_bits;
    int64_t refused_by = 0;

    bool contains(const Address& address, int family) const {
        const std::optional<Address> start = read_address(first, family);
        if (!start) return false;
        for (unsigned bit = 0; bit < prefix_bits; ++bit) {
            if ((address[bit / 8] ^ (*start)[bit / 8]) & (0x80 >> bit % 8)) return false;
        }
        return true;
    }
};

constexpr SpecialBlock kSpecialBlocks[] = {
    {"0.0.0.0", 8, kNoReservedRange},
    {"10.0.0.0", 8, kNoPrivateRange},
    {"100.64.0.0", 10},
    {"127.0.0.0", 8, kNoReservedRange},
    {"169.254.0.0", 16, kNoReservedRange},
    {"172.16.0.0", 12, kNoPrivateRange},
    {"192.0.0.0", 24},
    {"192.0.2.0", 24},
    {"192.168.0.0", 16, kNoPrivateRange},
    {"198.18.0.0", 15},
    {"198.51.100.0", 24},
    {"203.0.113.0", 24},
    {"240.0.0.0", 4, kNoReservedRange},
    {"::", 127, kNoReservedRange},
    {"::ffff:0:0", 96, kNoReservedRange},
    {"100::", 64},
    {"2001::", 23},
    {"2001:db8::", 32},
    {"2002::", 16},
    {"fc00::", 7, kNoPrivateRange},
    {"fe80::", 10, kNoReservedRange},
};

bool is_host_label(std::string_view label) {
    return is_alphanumeric(label.front()) && is_alphanumeric(label.back()) &&
           std::all_of(label.begin(), label.end(),
                       [](char byte) { return is_alphanumeric(byte) || byte == '-'; });
}

bool has_valid_labels(std::string_view name, bool is_host_name) {
    constexpr size_t kLongestLabel = 63;
    for (size_t at = 0, end = 0; at <= name.size(); at = end + 1) {
        end = std::min(name.find('.', at), name.size());
        const std::string_view label = name.substr(at, end - at);
        if (label.empty() || label.size() > kLongestLabel || (is_host_name && !is_host_label(label)))
            return false;
    }
    return true;
}

bool is_domain_name(std::string_view name, bool is_host_name) {
    constexpr size_t kLongestName = 253;
    if (name.empty()) return !is_host_name;
    if (name.ends_with('.')) name.remove_suffix(1);
    return name.size() <= kLongestName && has_valid_labels(name, is_host_name);
}

std::optional<std::string_view> inside_brackets(std::string_view text) {
    if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
    return text.substr(1, text.size() - 2);
}

bool is_web_host(std::string_view host) {
    const std::optional<std::string_view> literal = inside_brackets(host);
    return literal ? read_address(*literal, AF_INET6).has_value() : is_domain_name(host, true);
}

bool is_login_part(const Value* part) {
    static constexpr ByteSet kMarks("-._~!$&'()*+,;=:");
    const std::string_view text = part ? part->as_string().view() : "";
    for (size_t at = 0; at < text.size(); ++at) {
        const bool is_escape =
            text[at] == '%' && is_digit(peek_at(text, at + 1)) && hex_pair_at(text, at + 1);
        if (!is_alphanumeric(text[at]) && !kMarks.contains(text[at]) && !is_escape) return false;
    }
    return true;
}

// Reads what stands before the "@" of a mail address: atoms and quoted strings, joined by dots.
class MailboxReader {
public:
    MailboxReader(std::string_view text, bool allows_unicode)
        : rest_(text), allows_unicode_(allows_unicode) {}

    // In characters, where quotes and backslashes count for nothing. Nothing if it is malformed.
    std::optional<size_t> length() {
        while (skip('"') ? read_quoted() : read_atom()) {
            if (rest_.empty()) return length_;
            if (!skip('.')) break;
            ++length_;
        }
        return std::nullopt;
    }

private:
    bool skip(char byte) {
        if (!rest_.starts_with(byte)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    // One of the ASCII characters that `accepts`, or a letter or digit of another script.
    bool read_character(bool (*accepts)(char)) {
        if (rest_.empty()) return false;
        const DecodedCharacter character = decode_utf8(rest_);
        if (is_ascii(rest_[0]) ? !accepts(rest_[0]) : !is_foreign_alphanumeric(character)) return false;
        rest_.remove_prefix(character.size);
        ++length_;
        return true;
    }

    bool is_foreign_alphanumeric(DecodedCharacter character) const {
        if (!allows_unicode_ || !character.is_valid()) return false;
        const char major = utf8proc_category_string(static_cast<utf8proc_int32_t>(character.codepoint))[0];
        return major == 'L' || major == 'N';
    }

    bool read_atom() {
        const auto is_atom_byte = [](char byte) {
            return is_printable(byte) && std::string_view(" \"(),.:;<>@[\\]").find(byte) == kNotFound;
        };
        const size_t before = length_;
        while (read_character(is_atom_byte)) {
        }
        return length_ > before;
    }

    bool read_quoted() {
        const auto may_stand_bare = [](char byte) {
            return byte != '\0' && !ByteSet(" \t\r\n").contains(byte);
        };
        while (!skip('"')) {
            if (!read_character(skip('\\') ? is_ascii : +may_stand_bare)) return false;
        }
        return true;
    }

    std::string_view rest_;
    bool allows_unicode_;
    size_t length_ = 0;
};

bool is_mail_domain(std::string_view domain) {
    constexpr std::string_view kIpv6Tag = "IPv6:";
    if (const std::optional<std::string_view> literal = inside_brackets(domain)) {
        const bool is_ipv6 = equals_ignoring_case(literal->substr(0, kIpv6Tag.size()), kIpv6Tag);
        return read_address(literal->substr(is_ipv6 ? kIpv6Tag.size() : 0), is_ipv6 ? AF_INET6 : AF_INET)
            .has_value();
    }
    const size_t last_dot = domain.rfind('.');
    return last_dot != kNotFound && is_alpha(peek_at(domain, last_dot + 1)) && has_valid_labels(domain, true);
}

} // namespace

bool is_ip_address(const String& text, const Options& options) {
    const int family = family_of(text);
    if (options.has(kIpv4 | kIpv6) && !options.has(family == AF_INET ? kIpv4 : kIpv6)) return false;
    const std::optional<Address> address = read_address(text, family);
    if (!address) return false;
    return std::none_of(std::begin(kSpecialBlocks), std::end(kSpecialBlocks), [&](const SpecialBlock& block) {
        return options.has(block.refused_by | kGlobalRange) && block.contains(*address, family);
    });
}

bool is_mac_address(const String& text, const Options& options) {
    constexpr size_t kDigitCount = 12;
    const std::optional<char> wanted = character_option(options, "separator");
    const std::string_view address = text;
    const size_t group_size = peek_at(address, 4) == '.' ? 4 : 2;
    const char separator = peek_at(address, group_size);
    if (address.size() != kDigitCount + kDigitCount / group_size - 1) return false;
    if ((group_size == 2 && separator != '-' && separator != ':') || separator != wanted.value_or(separator))
        return false;
    for (size_t at = 0; at < address.size(); ++at) {
        const bool ends_group = at % (group_size + 1) == group_size;
        if (ends_group ? address[at] != separator : !is_hex_digit(address[at])) return false;
    }
    return true;
}

bool is_domain(const String& text, const Options& options) {
    return is_domain_name(text, options.has(kHostname));
}

bool is_url(const String& text, const Options& options) {
    if (sanitize_url(text, options)->as_string().size() != text.size()) return false;
    const Value parsed = parse_url(text);
    if (!parsed.is_array() || !parsed.as_array().find("scheme")) return false;
    const Array& parts = parsed.as_array();
    const std::string_view scheme = parts.find("scheme")->as_string();
    const Value* host = parts.find("host");
    if (!host && scheme != "mailto" && scheme != "news" && scheme != "file") return false;
    if (lists_name("http https", scheme) && !is_web_host(host->as_string())) return false;
    if (options.has(kPathRequired) && !parts.find("path")) return false;
    if (options.has(kQueryRequired) && !parts.find("query")) return false;
    return is_login_part(parts.find("user")) && is_login_part(parts.find("pass"));
}

bool is_email(const String& text, const Options& options) {
    constexpr size_t kMostBytes = 320;
    constexpr size_t kLongestMailbox = 64;
    constexpr size_t kLongestAddress = 254;
    const size_t at = text.view().rfind('@');
    if (at == kNotFound || text.size() > kMostBytes) return false;
    const std::optional<size_t> length =
        MailboxReader(text.view().substr(0, at), options.has(kEmailUnicode)).length();
    return length && *length <= kLongestMailbox && *length + text.size() - at <= kLongestAddress &&
           is_mail_domain(text.view().substr(at + 1));
}

} // namespace calf::filter
