#pragma once

#include "runtime/classes/class_record.h"
#include "runtime/classes/variance.h"

// A check of types that needs a class which is not loaded waits until the class being linked has all its
// members.
namespace calf {

void defer_check(ClassRecord& cls, const VarianceCheck& unresolved, std::function<void()> check);

// `compare` uses a VarianceCheck. `report` gets any answer but Compatible, and that VarianceCheck.
template <typename Compare, typename Report>
void check_now_or_later(ClassRecord& cls, Compare compare, Report report) {
    VarianceCheck first(cls);
    const Compatibility answer = compare(first);
    if (answer == Compatibility::Compatible) return;
    if (answer != Compatibility::Unresolved) return report(answer, first);
    defer_check(cls, first, [&cls, compare, report] {
        VarianceCheck last(cls);
        const Compatibility last_answer = compare(last);
        if (last_answer != Compatibility::Compatible) report(last_answer, last);
    });
}

// If `supertype` is Unverified, `cls` stays so until that is settled.
void wait_for_supertype(ClassRecord& cls, const Class& supertype);
// Autoloads what the deferred checks need and runs them. The class is Linked afterwards.
void finish_deferred_checks(ClassRecord& cls);

} // namespace calf
