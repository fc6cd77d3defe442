// DateInterval, and the functions that stand for its methods.

#include <algorithm>
#include <cmath>

#include "library/date/formatting.h"
#include "library/date/objects.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/operations/conversions.h"

namespace calf::date {
namespace {

struct WholeField {
    char name[7];
    int64_t Interval::*member;
};

constexpr WholeField kWholeFields[] = {
    {"y", &Interval::years},       {"m", &Interval::months},  {"d", &Interval::days},
    {"h", &Interval::hours},       {"i", &Interval::minutes}, {"s", &Interval::seconds},
    {"invert", &Interval::invert},
};

const WholeField* find_whole_field(std::string_view name) {
    const auto is_named = [name](const WholeField& field) { return field.name == name; };
    const WholeField* found = std::find_if(std::begin(kWholeFields), std::end(kWholeFields), is_named);
    return found != std::end(kWholeFields) ? found : nullptr;
}

int64_t to_microseconds(const Value& seconds) {
    return float_to_int_checked(to_float(seconds) * kMicrosecondsPerSecond);
}

// A field of serialized data counts for the digits that it starts with.
int64_t serialized_number(const Value* value, int64_t otherwise) {
    if (value == nullptr || value->type() > Type::String) return otherwise;
    return std::strtoll(to_string(*value)->c_str(), nullptr, 10);
}

class IntervalObject final : public DateObject {
public:
    const Interval& get() const {
        require_initialized();
        return *interval_;
    }
    void set(const Interval& interval, StringRef source = nullptr) {
        interval_ = interval;
        source_ = std::move(source);
    }
    const Interval* find() const { return interval_ ? &*interval_ : nullptr; }

    void construct(const String& text) {
        const std::optional<IsoInterval> parsed = parse_iso_interval(text);
        if (parsed && parsed->duration) return set(*parsed->duration);
        if (parsed && parsed->start && parsed->end) return set(parsed->start->until(*parsed->end));
        throw_new("DateMalformedIntervalStringException",
                  fmt::format("{} ({})", parsed ? "Failed to parse interval" : "Unknown or bad format",
                              text.c_str()));
    }
    StringRef format(std::string_view text) const { return format_interval(text, get()); }

    void visit_children(ChildVisitor& visitor) override { visitor.visit(source_); }

    std::optional<int> compare(Object& other) override {
        if (other.cls().native != object().cls().native) return std::nullopt;
        warning("Cannot compare DateInterval objects");
        return 1;
    }

    bool keeps_property(const String& name) const override {
        return interval_ &&
               (find_whole_field(name) != nullptr || name.view() == "f" || name.view() == "days");
    }

    Value read_kept_property(const String& name) override {
        if (const WholeField* field = find_whole_field(name)) return *interval_.*field->member;
        return name.view() == "f" ? Value(fraction()) : total_days();
    }

    void write_kept_property(const String& name, const Value& value) override {
        if (const WholeField* field = find_whole_field(name)) *interval_.*field->member = to_int(value);
        if (name.view() == "f") interval_->microseconds = to_microseconds(value);
    }

    void list_kept_properties(Array& list) override {
        if (interval_) describe(list);
    }

private:
    double fraction() const { return static_cast<double>(interval_->microseconds) / kMicrosecondsPerSecond; }
    Value total_days() const { return interval_->total_days ? Value(*interval_->total_days) : Value(false); }

    bool is_initialized() const override { return interval_.has_value(); }

    bool is_field(std::string_view name) const override {
        return find_whole_field(name) != nullptr || name == "f" || name == "days" || name == "from_string" ||
               name == "date_string";
    }

    void describe(Array& fields) const override {
        if (source_) {
            fields.set("from_string", true);
            fields.set("date_string", source_);
            return;
        }
        for (const WholeField& field : kWholeFields) {
            if (field.member == &Interval::invert) fields.set("f", fraction());
            fields.set(field.name, *interval_.*field.member);
        }
        fields.set("days", total_days());
        fields.set("from_string", false);
    }

    void restore_from_text(const String& text) {
        const ParsedTime parsed = parse_free_text(text);
        if (parsed.has_failed()) {
            throw_error("Unknown or bad format ({}) {} while unserializing: {}", text.c_str(),
                        parsed.place_of_error(), parsed.errors.entries.front().message);
        }
        set(parsed.shift.value_or(Interval()), text);
    }

    bool restore(const Array& fields) override {
        if (const Value* text = fields.find("date_string"); text != nullptr && text->is_string()) {
            restore_from_text(text->as_string());
            return true;
        }
        Interval restored;
        for (const WholeField& field : kWholeFields) {
            restored.*field.member =
                serialized_number(fields.find(field.name), field.member == &Interval::invert ? 0 : -1);
        }
        if (const Value* seconds = fields.find("f"))
            restored.microseconds = to_microseconds(seconds->deref());
        const Value* days = fields.find("days");
        if (days == nullptr || !days->is_false()) restored.total_days = serialized_number(days, -1);
        set(restored);
        return true;
    }

    std::optional<Interval> interval_;
    StringRef source_; // What createFromDateString() was given.
};

// Empty if the text describes an interval.
std::string objection_to(const String& text, const ParsedTime& parsed) {
    if (parsed.has_failed()) {
        return fmt::format("Unknown or bad format ({}) {}: {}", text.c_str(), parsed.place_of_error(),
                           parsed.errors.entries.front().message);
    }
    if (!parsed.has_date && !parsed.has_time && !parsed.names_zone) return {};
    return fmt::format("String '{}' contains non-relative elements", text.c_str());
}

ObjectRef make_from_text(const String& text, const ParsedTime& parsed) {
    ObjectRef made = instantiate(builtin_class("DateInterval"));
    made->native<IntervalObject>().set(parsed.shift.value_or(Interval()), text);
    return made;
}

ObjectRef interval_from_text(const String& text) {
    const ParsedTime parsed = parse_free_text(text);
    const std::string objection = objection_to(text, parsed);
    if (!objection.empty()) throw_new("DateMalformedIntervalStringException", objection);
    return make_from_text(text, parsed);
}

OrFalse<ObjectRef> interval_from_text_or_warn(const String& text) {
    const ParsedTime parsed = parse_free_text(text);
    const std::string objection = objection_to(text, parsed);
    if (objection.empty()) return make_from_text(text, parsed);
    function_warning("{}", objection);
    return std::nullopt;
}

ObjectRef interval_from_state(const Array& data) {
    return DateObject::from_state("DateInterval", data);
}

StringRef date_interval_format(Object& interval, std::string_view format) {
    return format_interval(format, interval_of(interval));
}

constexpr Builtin kIntervalMethods[] = {
    builtin<&IntervalObject::construct>("__construct(string $duration)"),
    builtin<interval_from_text>("static tentative createFromDateString(string $datetime): DateInterval"),
    builtin<&IntervalObject::format>("tentative format(string $format): string"),
    builtin<&DateObject::serialize>("__serialize(): array"),
    builtin<&DateObject::unserialize>("__unserialize(array $data): void"),
    builtin<&DateObject::wake_up>(kWakeUpSignature),
    builtin<interval_from_state>("static tentative __set_state(array $array): DateInterval"),
};

constexpr BuiltinClass kIntervalClass[] = {
    {.header = "class DateInterval", .methods = kIntervalMethods, .native = &kLayoutOf<IntervalObject>},
};

constexpr Builtin kIntervalFunctions[] = {
    builtin<interval_from_text_or_warn>(
        "date_interval_create_from_date_string(string $datetime): DateInterval|false"),
    builtin<date_interval_format>("date_interval_format(DateInterval $object, string $format): string"),
};

} // namespace

const Interval& interval_of(const Object& object) {
    return object.native<IntervalObject>().get();
}

const Interval* find_interval(const Value& value) {
    if (!value.is_object() || value.as_object().cls().native != &kLayoutOf<IntervalObject>) return nullptr;
    return value.as_object().native<IntervalObject>().find();
}

ObjectRef make_interval(const Interval& interval) {
    ObjectRef made = instantiate(builtin_class("DateInterval"));
    made->native<IntervalObject>().set(interval);
    return made;
}

void add_interval_class(Library& library) {
    library.add("date", kIntervalFunctions);
    library.add(kIntervalClass);
}

} // namespace calf::date
