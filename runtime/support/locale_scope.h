#pragma once

#include <clocale>

namespace calf {

// The locale in which the C library reads, writes and sorts as PHP's does. It is never freed.
inline locale_t c_locale() {
    static const locale_t locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return locale;
}

// Gives this thread a locale for a while.
class LocaleScope {
public:
    explicit LocaleScope(locale_t locale) : previous_(uselocale(locale)) {}
    LocaleScope(const LocaleScope&) = delete;
    ~LocaleScope() { uselocale(previous_); }

    locale_t previous() const { return previous_; }

private:
    locale_t previous_;
};

} // namespace calf
