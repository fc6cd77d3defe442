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
        engine_.start_reader();
    }
    WaitingReader(const WaitingReader&) = delete;
    ~WaitingReader() {
        engine_.reader = number_;
        if (number_ != Core::kNoReader) engine_.waiting_readers = earlier_;
    }

    static bool exists(uint16_t number) {
        const WaitingReader* reader = core().waiting_readers;
        while (reader != nullptr && reader->number_ != number) {
            reader = reader->earlier_;
        }
        return reader != nullptr;
    }

private:
    Core& engine_;
    const WaitingReader* earlier_ = nullptr;
    const uint16_t number_;
};

// The number of the C++ code that is running. Never 0.
inline uint16_t running_reader() {
    Core& engine = core();
    while (engine.reader == Core::kNoReader) {
        const uint16_t next = ++engine.last_reader;
        if (next != 0 && !WaitingReader::exists(next)) engine.reader = next;
    }
    return engine.reader;
}

} // namespace calf
