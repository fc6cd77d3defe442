#pragma once

#include "library/date/objects.h"

namespace calf::date {

// A DateTime or a DateTimeImmutable.
class TimeObject final : public DateObject {
public:
    const Instant& get() const {
        require_initialized();
        return *time_;
    }
    void set(const Instant& time) { time_ = time; }
    const Instant* find() const { return time_ ? &*time_ : nullptr; }

    std::optional<int> compare(Object& other) override;

private:
    bool is_initialized() const override { return time_.has_value(); }
    void describe(Array& fields) const override;
    bool restore(const Array& fields) override;
    bool is_field(std::string_view name) const override {
        return name == "date" || name == "timezone_type" || name == "timezone";
    }

    std::optional<Instant> time_;
};

// The time that a parse found, with what it left open taken from the present. Nothing if it failed.
std::optional<Instant> complete(const ParsedTime& parsed, const Object* zone_object);

} // namespace calf::date
