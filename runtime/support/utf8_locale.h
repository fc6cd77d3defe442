#pragma once

#include <clocale>

namespace calf {

// While it exists, the C library takes this thread's text for UTF-8.
class Utf8Locale {
public:
    Utf8Locale() = default;
    Utf8Locale(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        uselocale(previous_);
        if (own_ != nullptr) freelocale(own_);
    }

private:
    locale_t own_ = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t previous_ = uselocale(own_);
};

} // namespace calf
