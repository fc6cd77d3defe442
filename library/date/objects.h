#pragma once

#include <optional>
#include <span>

#include "library/date/parsed_time.h"
#include "runtime/binding/library.h"

// What the objects of the date classes hold, and how one class reaches another's.
namespace calf::date {

inline constexpr std::string_view kWakeUpSignature =
    "tentative __wakeup(): void #[Deprecated(since: '8.5', message: 'this method is obsolete, as "
    "serialization hooks are provided by __unserialize() and __serialize()')]";

// An object whose contents are shown, serialized and restored as if they were properties.
class DateObject : public NativeState {
public:
    ArrayRef debug_properties() override { return cast_properties(); }
    ArrayRef cast_properties() override;

    ArrayRef serialize();
    void unserialize(const Array& data);
    void wake_up();
    static ObjectRef from_state(std::string_view class_name, const Array& data);

protected:
    virtual bool is_initialized() const = 0;
    // Only if it is initialized.
    virtual void describe(Array& fields) const = 0;
    // False if the fields are not what describe() gives.
    virtual bool restore(const Array& fields) = 0;
    virtual bool is_field(std::string_view name) const = 0;

    // A subclass may leave out the call of its parent's constructor.
    void require_initialized() const;

private:
    void restore_or_throw(const Array& fields);
};

// The built-in class that `cls` is or extends.
const Class& builtin_base_of(const Class& cls);
[[noreturn]] void throw_uninitialized(const Class& cls);

// For a DateTimeInterface, a DateTimeZone and a DateInterval. Each throws if the object is not initialized.
const Instant& time_of(const Object& object);
const Zone& zone_of(const Object& object);
const Interval& interval_of(const Object& object);
// Null if the value is no such object, or is not initialized.
const Instant* find_time(const Value& value);
const Interval* find_interval(const Value& value);

ObjectRef make_time(const Class& cls, const Instant& time);
ObjectRef make_zone(const Zone& zone);
ObjectRef make_interval(const Interval& interval);

// For DateTime::getLastErrors().
void remember_complaints(const ParsedTime& parsed);
OrFalse<ArrayRef> last_complaints();

OrFalse<ArrayRef> list_transitions(const Zone& zone, int64_t begin, int64_t end);
OrFalse<ArrayRef> describe_location(const Zone& zone);
ArrayRef list_identifiers(int64_t groups, std::optional<std::string_view> country);
ArrayRef list_abbreviations();
OrFalse<std::string> zone_for_abbreviation(std::string_view name, int64_t offset, int64_t is_dst);
std::string tzdata_version();

void add_parsing_functions(Library& library);
void add_time_classes(Library& library);
void add_zone_class(Library& library);
void add_interval_class(Library& library);
void add_period_class(Library& library);

} // namespace calf::date
