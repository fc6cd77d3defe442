#pragma once

#include <clocale>
#include <csignal>
#include <cstdint>
#include <optional>

#include "repl/terminal/descriptor.h"

namespace calf {

// While it exists, this thread reads and writes UTF-8. Scripts keep their own locale.
class Utf8Locale {
public:
    Utf8Locale() = default;
    Utf8Locale(const Utf8Locale&) = delete;
    ~Utf8Locale();

private:
    locale_t own_ = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t previous_ = uselocale(own_);
};

// What happens at the terminal while a line is edited. For that time the terminal's signals arrive here as
// events, so none is lost between two reads.
class Keyboard {
public:
    struct Event {
        enum class Kind : uint8_t { Character, Interrupt, Resize, Resume, End };

        Kind kind = Kind::End;
        wchar_t character = 0;
    };

    Keyboard();
    Keyboard(const Keyboard&) = delete;
    ~Keyboard();

    // Reads no further than the character that it returns, since what follows may be for the script.
    Event next();
    // The next character, if it has arrived.
    std::optional<wchar_t> peek();

private:
    Event read_signal();
    Event read_character();

    Utf8Locale locale_;
    sigset_t previous_mask_{};
    Descriptor signals_;
    std::optional<Event> peeked_;
};

} // namespace calf
