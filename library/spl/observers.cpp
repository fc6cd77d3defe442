// SplObserver and SplSubject.

#include "library/spl/spl.h"

namespace calf::spl {
namespace {

constexpr Builtin kObserverMethods[] = {abstract_method("tentative update(SplSubject $subject): void")};

constexpr Builtin kSubjectMethods[] = {
    abstract_method("tentative attach(SplObserver $observer): void"),
    abstract_method("tentative detach(SplObserver $observer): void"),
    abstract_method("tentative notify(): void"),
};

constexpr BuiltinClass kObserverClasses[] = {
    {.header = "interface SplObserver", .methods = kObserverMethods},
    {.header = "interface SplSubject", .methods = kSubjectMethods},
};

} // namespace

void add_observers(Library& library) {
    library.add(kObserverClasses);
}

} // namespace calf::spl
