#pragma once

#include <cstdint>

#include "library/random/mersenne_twister.h"
#include "runtime/binding/library.h"

namespace calf::randomness {

// What an engine yields at a time: the low `size` bytes of `bits`.
struct Draw {
    uint64_t bits;
    size_t size = sizeof bits;
};

// The state of a built-in Random\Engine.
class EngineState : public NativeState {
public:
    virtual Draw draw() = 0;
    // Null unless this is a twister in the legacy mode.
    virtual MersenneTwister* legacy_twister() { return nullptr; }
};

[[noreturn]] void refuse_serialized_data(const Object& object);

void add_engine_classes(Library& library);
void add_randomizer_classes(Library& library);

} // namespace calf::randomness
