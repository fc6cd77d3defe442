#include "runtime/values/copy_observer.h"

#include <utility>

#include "runtime/values/array.h"

namespace calf {
namespace {

void tell_observer(CopyKind kind, const HeapCell& source, size_t count) {
    CopyObserver* observer = core().copy_observer;
    if (observer != nullptr && count != 0) observer->on_copy(kind, source, count);
}

} // namespace

UnobservedCopies::UnobservedCopies() : observer_(std::exchange(core().copy_observer, nullptr)) {}

UnobservedCopies::~UnobservedCopies() {
    core().copy_observer = observer_;
}

void note_copy(const Array& original) {
    if (original.is_empty()) return;
    ++core().array_copies;
    tell_observer(CopyKind::Separation, original, original.size());
}

void note_copy(const String& original) {
    if (original.size() <= 1) return;
    ++core().string_copies;
    tell_observer(CopyKind::Separation, original, original.size());
}

void note_rebuild(const HeapCell& source, size_t count) {
    tell_observer(CopyKind::Rebuild, source, count);
}

void note_shift(const HeapCell& owner, size_t count) {
    tell_observer(CopyKind::Shift, owner, count);
}

void note_growth(const String& text) {
    CopyObserver* observer = core().copy_observer;
    if (observer != nullptr && text.is_long()) observer->on_growth(text);
}

uint32_t note_deferral() {
    CopyObserver* observer = core().copy_observer;
    return observer != nullptr ? observer->on_deferral() : 0;
}

void note_restore(const Array& old, uint32_t site, RestoreCause cause) {
    ++core().array_copies;
    if (CopyObserver* observer = core().copy_observer) observer->on_restore(old, site, cause);
}

} // namespace calf
