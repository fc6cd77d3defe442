#pragma once

#include <csignal>
#include <cstdint>
#include <optional>

#include "repl/terminal/descriptor.h"
#include "runtime/support/utf8_locale.h"

namespace calf {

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
