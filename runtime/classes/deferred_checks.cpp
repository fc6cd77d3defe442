#include "runtime/classes/deferred_checks.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "runtime/classes/class_table.h"
#include "runtime/classes/uncaught.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

// One queue serves all the classes being linked: a class that is autoloaded for another's checks may inherit
// from that other one, and must then load the rest of what it waits for.
struct WantedClasses {
    std::deque<StringRef> names;
};

void load_wanted_classes(const ClassRecord& cls) {
    std::deque<StringRef>& wanted = runtime().state<WantedClasses>().names;
    while (!wanted.empty()) {
        const StringRef name = std::move(wanted.front());
        wanted.pop_front();
        try {
            load_class(*name);
        } catch (const Unwind&) {
            fail_on_pending_exception(
                fmt::format("During inheritance of {}, while autoloading {}", cls.display_name(), *name),
                cls.location());
        }
    }
}

void run_deferred_checks(ClassRecord& cls) {
    for (const std::function<void()>& check : std::exchange(cls.deferred_checks, {})) {
        check();
    }
    cls.link_state = LinkState::Linked;
}

} // namespace

void defer_check(ClassRecord& cls, const VarianceCheck& unresolved, std::function<void()> check) {
    std::deque<StringRef>& wanted = runtime().state<WantedClasses>().names;
    for (const StringRef& name : unresolved.missing_classes()) {
        const auto is_same = [&](const StringRef& other) { return other->equals(*name); };
        if (std::none_of(wanted.begin(), wanted.end(), is_same)) wanted.push_back(name);
    }
    cls.deferred_checks.push_back(std::move(check));
}

void wait_for_supertype(ClassRecord& cls, const Class& supertype) {
    if (supertype.link_state == LinkState::Linked) return;
    cls.deferred_checks.emplace_back([&supertype] { run_deferred_checks(ClassRecord::of(supertype)); });
}

void finish_deferred_checks(ClassRecord& cls) {
    cls.link_state = LinkState::Unverified;
    if (!cls.deferred_checks.empty()) load_wanted_classes(cls);
    run_deferred_checks(cls);
}

} // namespace calf
