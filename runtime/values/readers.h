#pragma once

#include <cstdint>
#include <utility>

#include "runtime/values/core.h"

namespace calf {

// C++ code keeps pointers into the arrays that it reads. If it calls PHP code meanwhile, that must not hand
// their storage to a newer version. So each built-in call or general instruction that reads a large array
// gets a number, which it leaves on the array, and an array whose reader is waiting for PHP code is copied at
// once.
class WaitingReader {
public:
    // Lives for as long as C++ code is calling PHP code or another built-in.
    WaitingReader() : engine_(core()), number_(engine_.reader) {
        if (number_ == Core::kNoReader) return;
        earlier_ = std::exchange(engine_.waiting_readers, this);
        fiber_ = engine_.fiber;
        engine_.start_reader();
    }
    WaitingReader(const WaitingReader&) = delete;
    ~WaitingReader() {
        engine_.reader = number_;
        if (number_ == Core::kNoReader) return;
        // It is the first on the list, unless a fiber was suspended meanwhile.
        WaitingReader** link = &engine_.waiting_readers;
        while (*link != this) {
            link = &(*link)->earlier_;
        }
        *link = earlier_;
    }

    // Stands for readers in several fibers, which can finish in any order.
    static constexpr uint16_t kSeveral = Core::kNoReader - 1;

    static bool exists(uint16_t number) { return number == kSeveral || find(number) != nullptr; }
    // What the running code leaves on an array that has `number`.
    static uint16_t add_running_to(uint16_t number) {
        if (number == kSeveral) return kSeveral;
        const WaitingReader* waiting = find(number);
        if (waiting == nullptr) return running_number();
        return waiting->fiber_ == core().fiber ? number : kSeveral;
    }

private:
    static const WaitingReader* find(uint16_t number) {
        const WaitingReader* reader = core().waiting_readers;
        while (reader != nullptr && reader->number_ != number) {
            reader = reader->earlier_;
        }
        return reader;
    }

    // Never 0.
    static uint16_t running_number() {
        Core& engine = core();
        while (engine.reader == Core::kNoReader) {
            const uint16_t next = ++engine.last_reader;
            if (next != 0 && !exists(next)) engine.reader = next;
        }
        return engine.reader;
    }

    Core& engine_;
    WaitingReader* earlier_ = nullptr;
    const Object* fiber_ = nullptr;
    const uint16_t number_;
};

} // namespace calf
