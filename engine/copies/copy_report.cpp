#include "engine/copies/copy_report.h"

#include <fmt/format.h>

#include <string_view>

#include "engine/command/excerpt.h"
#include "engine/copies/copy_log.h"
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

// To do something once is no fault.
std::string_view fix_of(const CopySite& site) {
    return site.reason.is_fix_for_loops && site.copies == 1 ? std::string_view() : site.reason.fix;
}

} // namespace

void start_logging_copies(bool finds_reasons) {
    CopyLog::current().exchange({finds_reasons ? CopyLog::Detail::Reasons : CopyLog::Detail::Counts});
}

uint64_t copied_bytes() {
    return CopyLog::current().total_bytes();
}

std::string describe_copies() {
    const std::vector<CopySite> sites = CopyLog::current().sites();
    if (sites.empty()) return "No arrays or strings were copied.\n";
    std::string text = fmt::format("{:>10} {:>14}  where and why\n", "copies", "bytes");
    for (const CopySite& site : sites) {
        text +=
            fmt::format("{:>10} {:>14}  {}:{}: {}{}\n", site.copies, site.bytes,
                        safe_for_terminal(site.place.file), site.place.line,
                        site.trend.is_quadratic() ? "quadratic: " : "", safe_for_terminal(site.reason.text));
        if (!fix_of(site).empty()) text += fmt::format("{:27}fix: {}\n", "", safe_for_terminal(fix_of(site)));
    }
    return text;
}

std::string describe_copies_as_json() {
    std::string entries;
    for (const CopySite& site : CopyLog::current().sites()) {
        entries += fmt::format(
            R"({}{{"file":{},"line":{},"copies":{},"bytes":{},"reason":{},"fix":{},"quadratic":{}}})",
            entries.empty() ? "" : ",", quoted(site.place.file), site.place.line, site.copies, site.bytes,
            quoted(site.reason.text), fix_of(site).empty() ? "null" : quoted(fix_of(site)),
            site.trend.is_quadratic());
    }
    return fmt::format("{{\"bytes\":{},\"sites\":[{}]}}\n", copied_bytes(), entries);
}

} // namespace calf
