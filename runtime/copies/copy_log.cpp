#include "runtime/copies/copy_log.h"

#include <algorithm>
#include <tuple>

#include "runtime/model/frame.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

constexpr uint64_t kHashedElementBytes = 2 * sizeof(Value);

} // namespace

CopyLog& CopyLog::current() {
    return runtime().state<CopyLog>();
}

void CopyLog::record(const HeapCell& original, uint64_t bytes) {
    const Frame* frame = user_frame();
    if (frame == nullptr) return;
    CopySite& site = sites_[{&frame->file(), frame->line()}];
    if (site.copies++ == 0) {
        site.file = frame->file().view();
        site.line = frame->line();
    }
    site.bytes += bytes;
    // The search is slow, so it is repeated only for a copy twice as large.
    if (bytes >= 2 * site.explained_bytes) {
        site.reason = explain_copy(original);
        site.explained_bytes = bytes;
    }
}

std::vector<CopySite> CopyLog::sites() const {
    std::vector<CopySite> sorted;
    sorted.reserve(sites_.size());
    for (const auto& [location, site] : sites_) {
        sorted.push_back(site);
    }
    std::sort(sorted.begin(), sorted.end(), [](const CopySite& left, const CopySite& right) {
        return std::tie(right.bytes, left.file, left.line) < std::tie(left.bytes, right.file, right.line);
    });
    return sorted;
}

void note_copy(const Array& original) {
    if (original.is_empty()) return;
    ++runtime().array_copies;
    if (CopyLog& log = CopyLog::current(); log.is_on) {
        log.record(original, original.size() * (original.is_packed() ? sizeof(Value) : kHashedElementBytes));
    }
}

void note_copy(const String& original) {
    if (original.size() <= 1) return;
    ++runtime().string_copies;
    if (CopyLog& log = CopyLog::current(); log.is_on) log.record(original, original.size());
}

} // namespace calf
