#include "runtime/copies/copy_log.h"

#include <algorithm>
#include <tuple>

#include "runtime/model/frame.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

constexpr uint64_t kHashedElementBytes = 2 * sizeof(Value);

SourceLine running_line() {
    const Frame* frame = user_frame();
    return frame != nullptr ? SourceLine{&runtime().intern(frame->file()), frame->line()} : SourceLine{};
}

uint64_t bytes_of(const Array& array) {
    return array.size() * (array.newest().is_packed() ? sizeof(Value) : kHashedElementBytes);
}

} // namespace

CopyLog& CopyLog::current() {
    return runtime().state<CopyLog>();
}

void CopyLog::record(SourceLine written_at, const HeapCell& original, uint64_t bytes, bool is_being_read) {
    if (written_at.file == nullptr) return;
    CopySite& site = sites_[{written_at.file, written_at.line}];
    if (site.copies++ == 0) {
        site.file = written_at.file->view();
        site.line = written_at.line;
    }
    site.bytes += bytes;
    // The search is slow, so it is repeated only for a copy twice as large.
    if (bytes >= 2 * site.explained_bytes) {
        site.reason = is_being_read ? explain_read(static_cast<const Array&>(original), written_at)
                                    : explain_copy(original);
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
    if (CopyLog& log = CopyLog::current(); log.is_on)
        log.record(running_line(), original, bytes_of(original), false);
}

void note_copy(const String& original) {
    if (original.size() <= 1) return;
    ++runtime().string_copies;
    if (CopyLog& log = CopyLog::current(); log.is_on)
        log.record(running_line(), original, original.size(), false);
}

SourceLine note_deferral() {
    return CopyLog::current().is_on ? running_line() : SourceLine{};
}

void note_restore(const Array& old, SourceLine written_at, RestoreCause cause) {
    ++runtime().array_copies;
    if (CopyLog& log = CopyLog::current(); log.is_on)
        log.record(written_at, old, bytes_of(old), cause == RestoreCause::Read);
}

} // namespace calf
