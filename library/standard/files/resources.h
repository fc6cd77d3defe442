#pragma once

#include <cstdint>

#include "runtime/errors/errors.h"
#include "runtime/values/array.h"
#include "runtime/values/internal_cell.h"

namespace calf::files {

// Scripts can see resource numbers, and PHP uses some up unseen.
int64_t take_resource_id();

// A place in a ring, which it leaves when it dies.
class RingLink {
public:
    RingLink() = default;
    RingLink(const RingLink&) = delete;
    ~RingLink();

    void insert_before(RingLink& other);
    RingLink* next() const { return next_; }

private:
    RingLink* previous_ = this;
    RingLink* next_ = this;
};

// A resource that get_resources() lists, and that the end of the script closes.
class ListedResource : public Resource, public RingLink {
public:
    explicit ListedResource(int64_t resource_id = take_resource_id());

    // Called after the destructors, on the newest resource first. It may run PHP code.
    virtual void close_at_end() {}
};

// For a step whose failure must not keep the next from running. What it throws stays pending.
template <typename Step>
void run_despite_failure(Step step) noexcept {
    try {
        step();
    } catch (const Unwind&) {
    }
}

// By their numbers.
ArrayRef live_resources();

} // namespace calf::files
