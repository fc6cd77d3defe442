#include "library/date/time_object.h"

#include "library/date/formatting.h"
#include "runtime/classes/instances.h"

namespace calf::date {

std::optional<int> TimeObject::compare(Object& other) {
    if (other.cls().native != object().cls().native) return std::nullopt;
    const std::optional<Instant>& other_time = other.native<TimeObject>().time_;
    if (!time_ || !other_time)
        throw_new("DateObjectError", "Trying to compare an incomplete DateTime or DateTimeImmutable object");
    if (*time_ < *other_time) return -1;
    return *time_ > *other_time ? 1 : 0;
}

void TimeObject::describe(Array& fields) const {
    fields.set("date", format_date("x-m-d H:i:s.u", *time_));
    fields.set("timezone_type", static_cast<int>(time_->zone().kind()));
    fields.set("timezone", time_->zone().name());
}

bool TimeObject::restore(const Array& fields) {
    const Value* date = fields.find("date");
    const Value* kind = fields.find("timezone_type");
    const Value* name = fields.find("timezone");
    if (date == nullptr || kind == nullptr || name == nullptr) return false;
    if (!date->is_string() || !kind->is_int() || !name->is_string()) return false;
    if (kind->as_int() < Zone::kOffset || kind->as_int() > Zone::kNamed) return false;

    const bool is_named = kind->as_int() == Zone::kNamed;
    const ZoneRules* rules = is_named ? ZoneRules::find(name->as_string()) : nullptr;
    if (is_named && rules == nullptr) return false;
    ParsedTime parsed = is_named
                            ? parse_free_text(date->as_string())
                            : parse_free_text(fmt::format("{} {}", date->as_string(), name->as_string()));
    if (is_named && !parsed.zone) parsed.zone = Zone(*rules);
    time_ = complete(parsed, nullptr);
    return time_.has_value();
}

std::optional<Instant> complete(const ParsedTime& parsed, const Object* zone_object) {
    remember_complaints(parsed);
    if (parsed.has_failed()) return std::nullopt;
    if (zone_object != nullptr) return parsed.resolve(Instant::now(zone_of(*zone_object)));
    const bool has_named_zone = parsed.zone && parsed.zone->kind() == Zone::kNamed;
    return parsed.resolve(Instant::now(has_named_zone ? *parsed.zone : Zone::current_default()));
}

const Instant& time_of(const Object& object) {
    return object.native<TimeObject>().get();
}

const Instant* find_time(const Value& value) {
    if (!value.is_object() || value.as_object().cls().native != &kLayoutOf<TimeObject>) return nullptr;
    return value.as_object().native<TimeObject>().find();
}

ObjectRef make_time(const Class& cls, const Instant& time) {
    ObjectRef made = instantiate(cls);
    made->native<TimeObject>().set(time);
    return made;
}

} // namespace calf::date
