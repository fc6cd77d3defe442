#include "engine/copy_report.h"

#include <fmt/format.h>

#include <string_view>

#include "runtime/copies/copy_log.h"
#include "runtime/values/utf8.h"

namespace calf {
namespace {

// JSON is UTF-8, and a path need not be: a byte that is not becomes U+FFFD.
std::string quoted(std::string_view text) {
    std::string json = "\"";
    while (!text.empty()) {
        const DecodedCharacter character = decode_utf8(text);
        if (!character.is_valid()) {
            json += "\\ufffd";
        } else if (character.codepoint < ' ') {
            json += fmt::format("\\u{:04x}", int{text.front()});
        } else {
            if (text.front() == '"' || text.front() == '\\') json += '\\';
            json += text.substr(0, character.size);
        }
        text.remove_prefix(character.size);
    }
    return json + '"';
}

} // namespace

void start_logging_copies() {
    CopyLog::current().is_on = true;
}

uint64_t copied_bytes() {
    uint64_t total = 0;
    for (const CopySite& site : CopyLog::current().sites()) {
        total += site.bytes;
    }
    return total;
}

std::string describe_copies() {
    const std::vector<CopySite> sites = CopyLog::current().sites();
    if (sites.empty()) return "No arrays or strings were copied.\n";
    std::string text = fmt::format("{:>10} {:>14}  where and why\n", "copies", "bytes");
    for (const CopySite& site : sites) {
        text += fmt::format("{:>10} {:>14}  {}:{}: {}\n", site.copies, site.bytes, site.file, site.line,
                            site.reason.text);
        if (!site.reason.fix.empty()) text += fmt::format("{:27}fix: {}\n", "", site.reason.fix);
    }
    return text;
}

std::string describe_copies_as_json() {
    std::string entries;
    for (const CopySite& site : CopyLog::current().sites()) {
        entries +=
            fmt::format(R"({}{{"file":{},"line":{},"copies":{},"bytes":{},"reason":{},"fix":{}}})",
                        entries.empty() ? "" : ",", quoted(site.file), site.line, site.copies, site.bytes,
                        quoted(site.reason.text), site.reason.fix.empty() ? "null" : quoted(site.reason.fix));
    }
    return fmt::format("{{\"bytes\":{},\"sites\":[{}]}}\n", copied_bytes(), entries);
}

} // namespace calf
