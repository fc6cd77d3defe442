#pragma once

#include <utility>

#include "runtime/values/value.h"

namespace calf {

// Takes the string out of a place in order to change it, and puts it back even if memory runs out.
class BorrowedString {
public:
    explicit BorrowedString(Value& place) : text(place.take<String>()), place_(place) {}
    BorrowedString(const BorrowedString&) = delete;
    ~BorrowedString() { place_.initialize(std::move(text)); }

    StringRef text;

private:
    Value& place_;
};

} // namespace calf
