#include "engine/copy_report.h"

#include <fmt/core.h>

#include <string_view>

#include "runtime/moves/copy_log.h"

namespace calf {
namespace {

std::string quoted(std::string_view text) {
    std::string json = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') json += '\\';
        json += static_cast<unsigned char>(byte) < ' ' ? fmt::format("\\u{:04x}", int{byte})
                                                       : std::string(1, byte);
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
