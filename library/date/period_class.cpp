// DatePeriod.

#include <algorithm>

#include "library/core/internal_iterator.h"
#include "library/date/objects.h"
#include "runtime/calls/builtin_arguments.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/type_checks.h"

namespace calf::date {
namespace {

constexpr int64_t kExcludeStartDate = 1;
constexpr int64_t kIncludeEndDate = 2;
constexpr int64_t kRecurrenceLimit = INT32_MAX - 7;

constexpr char kPeriodFields[][20] = {
    "start", "current", "end", "interval", "recurrences", "include_start_date", "include_end_date"};

struct Period {
    const Class* time_class = nullptr; // That of the start.
    std::optional<Instant> start;
    std::optional<Instant> current;
    std::optional<Instant> end;
    Interval step;
    int64_t recurrences = 0; // It counts the start and the end, if they are included.
    bool includes_start = false;
    bool includes_end = false;
};

[[noreturn]] void throw_malformed_period(std::string_view complaint) {
    throw_new("DateMalformedPeriodStringException",
              fmt::format("{}(): {}", running_function_name(), complaint));
}

Period with_options(Period period, int64_t options) {
    const std::string complaint =
        fmt::format("Recurrence count must be greater or equal to 1 and lower than {}", kRecurrenceLimit);
    if (!period.end && (period.recurrences < 1 || period.recurrences >= kRecurrenceLimit))
        throw_malformed_period(complaint);
    period.includes_start = (options & kExcludeStartDate) == 0;
    period.includes_end = (options & kIncludeEndDate) != 0;
    period.recurrences += int{period.includes_start} + int{period.includes_end};
    if (period.recurrences < kRecurrenceLimit) return period;
    throw_new("DateMalformedStringException",
              fmt::format("{}(): {} (including options)", running_function_name(), complaint));
}

Period period_from_text(const String& text, int64_t options, std::string_view class_name) {
    const std::optional<IsoInterval> parsed = parse_iso_interval(text);
    if (!parsed)
        throw_new("DateMalformedPeriodStringException",
                  fmt::format("Unknown or bad format ({})", text.c_str()));
    const auto require = [&text](bool is_present, std::string_view part) {
        if (!is_present)
            throw_malformed_period(
                fmt::format("ISO interval must contain {}, \"{}\" given", part, text.c_str()));
    };
    require(parsed->start.has_value(), "a start date");
    require(parsed->duration.has_value(), "an interval");
    require(parsed->end || parsed->recurrences > 0, "an end date or a recurrence count");
    return with_options({&builtin_class(class_name),
                         parsed->start,
                         {},
                         parsed->end,
                         parsed->duration.value_or(Interval()),
                         parsed->recurrences},
                        options);
}

bool is_object_of(const Value& value, std::string_view class_name) {
    return value.is_object() && is_instance_of(value.as_object(), class_name);
}

// 0 if it is not passed, and nothing if it is no int.
std::optional<int64_t> int_argument(Value value) {
    if (!value.is_set()) return 0;
    if (!value.is_int() && !coerce_scalar(value, may_be::kInt, caller_is_strict())) return std::nullopt;
    return value.as_int();
}

Period period_from_arguments(const Value& start, const Value& step, const Value& end, const Value& flags) {
    if (is_object_of(start, "DateTimeInterface") && is_object_of(step, "DateInterval") && !end.is_undef()) {
        const bool has_end = is_object_of(end, "DateTimeInterface");
        const std::optional<int64_t> recurrences = has_end ? 0 : int_argument(end);
        if (const std::optional<int64_t> options = int_argument(flags); recurrences && options) {
            Period period{&start.as_object().cls(), time_of(start.as_object())};
            if (has_end) period.end = time_of(end.as_object());
            period.step = interval_of(step.as_object());
            period.recurrences = *recurrences;
            return with_options(period, *options);
        }
    } else if (const auto options = int_argument(step); start.is_string() && end.is_undef() && options) {
        deprecated("Calling DatePeriod::__construct(string $isostr, int $options = 0) is deprecated, use "
                   "DatePeriod::createFromISO8601String() instead");
        check_pending();
        return period_from_text(start.as_string(), *options, "DateTime");
    }
    throw_type_error("DatePeriod::__construct() accepts (DateTimeInterface, DateInterval, int [, int]), or "
                     "(DateTimeInterface, DateInterval, DateTime [, int]), or (string [, int]) as arguments");
}

bool restore_time(const Value& value, std::optional<Instant>& time) {
    const Instant* found = find_time(value);
    if (found != nullptr) time = *found;
    if (value.is_null()) time.reset();
    return found != nullptr || value.is_null();
}

bool restore_flag(const Value& value, bool& flag) {
    if (value.is_bool()) flag = value.is_true();
    return value.is_bool();
}

class PeriodObject final : public DateObject {
public:
    Period& get() {
        require_initialized();
        return *period_;
    }
    void set(const Period& period) { period_ = period; }

    void construct(const Value& start, const Value& step, const Value& end, const Value& options) {
        period_ = period_from_arguments(start, step, end, options);
    }
    Value start() { return time_object(get().start); }
    Value end() { return period_ ? time_object(period_->end) : Value(); }
    ObjectRef interval() { return make_interval(get().step); }
    OrNull<int64_t> recurrences() {
        if (!period_) return std::nullopt;
        const int64_t count =
            period_->recurrences - int{period_->includes_start} - int{period_->includes_end};
        return count != 0 ? OrNull<int64_t>(count) : std::nullopt;
    }
    ObjectRef make_iterator() { return make_internal_iterator(iterate(false)); }

    Ref<ObjectIterator> iterate(bool by_reference) override;

    bool keeps_property(const String& name) const override { return is_field(name); }
    Value read_kept_property(const String& name) override { return field(name); }
    void write_kept_property(const String& name, const Value& /*value*/) override { check_assignment(name); }
    void unset_kept_property(const String& name) override {
        throw_error("Cannot unset {}::${}", object().cls().display_name(), name);
    }
    void check_assignment(const String& name) override {
        throw_error("Cannot modify readonly property {}::${}", object().cls().display_name(), name);
    }
    void list_kept_properties(Array& list) override {
        if (period_) describe(list);
    }

private:
    Value time_object(const std::optional<Instant>& time) const {
        return time ? Value(make_time(*period_->time_class, *time)) : Value();
    }

    Value field(std::string_view name) const {
        if (!period_) return {};
        if (name == "start") return time_object(period_->start);
        if (name == "current") return time_object(period_->current);
        if (name == "end") return time_object(period_->end);
        if (name == "interval") return make_interval(period_->step);
        if (name == "recurrences") return period_->recurrences;
        return name == "include_start_date" ? period_->includes_start : period_->includes_end;
    }

    bool is_initialized() const override { return period_.has_value(); }
    bool is_field(std::string_view name) const override {
        return std::find(std::begin(kPeriodFields), std::end(kPeriodFields), name) != std::end(kPeriodFields);
    }

    void describe(Array& fields) const override {
        for (const std::string_view name : kPeriodFields) {
            fields.set(name, field(name));
        }
    }

    bool restore(const Array& fields) override {
        const auto is_present = [&fields](std::string_view name) { return fields.find(name) != nullptr; };
        if (!std::all_of(std::begin(kPeriodFields), std::end(kPeriodFields), is_present)) return false;
        // As in PHP, what comes before a bad field is taken.
        Period fresh{&builtin_class("DateTime")};
        Period& period = period_ ? *period_ : fresh;
        if (!restore_time(*fields.find("start"), period.start)) return false;
        if (period.start) period.time_class = &fields.find("start")->as_object().cls();
        if (!restore_time(*fields.find("end"), period.end) ||
            !restore_time(*fields.find("current"), period.current))
            return false;
        const Interval* step = find_interval(*fields.find("interval"));
        if (step == nullptr) return false;
        period.step = *step;
        const Value& count = *fields.find("recurrences");
        if (!count.is_int() || count.as_int() < 0 || count.as_int() > INT32_MAX) return false;
        period.recurrences = count.as_int();
        if (!restore_flag(*fields.find("include_start_date"), period.includes_start)) return false;
        if (!restore_flag(*fields.find("include_end_date"), period.includes_end)) return false;
        if (!period_) period_ = fresh;
        return true;
    }

    std::optional<Period> period_;
};

// Its place is the period's `current`, so two loops over one period disturb each other.
class PeriodIterator final : public ObjectIterator {
public:
    explicit PeriodIterator(Object& period) : owner_(period) {}

    void rewind() override {
        period().current = period().start;
        if (!period().start) throw_error("DatePeriod has not been initialized correctly");
        if (!period().includes_start) next();
        index_ = 0;
    }

    bool valid() override {
        const Period& state = period();
        if (!state.current) return false;
        if (!state.end) return index_ < state.recurrences;
        return state.includes_end ? *state.current <= *state.end : *state.current < *state.end;
    }

    Value current() override {
        const Period& state = period();
        return state.current ? Value(make_time(builtin_base_of(*state.time_class), *state.current)) : Value();
    }

    Value key() override { return index_; }

    void next() override {
        ++index_;
        Period& state = period();
        if (state.current) state.current = state.current->shifted(state.step);
    }

    void visit_children(ChildVisitor& visitor) override { visitor.visit(owner_); }

private:
    Period& period() const { return owner_->native<PeriodObject>().get(); }

    ObjectRef owner_;
    int64_t index_ = 0;
};

Ref<ObjectIterator> PeriodObject::iterate(bool by_reference) {
    if (!period_) throw_uninitialized(builtin_base_of(object().cls()));
    if (by_reference) throw_error("An iterator cannot be used with foreach by reference");
    return make_cell<PeriodIterator>(object());
}

ObjectRef period_from_iso(Frame& frame, const String& text, int64_t options) {
    ObjectRef made = instantiate(*frame.called_class());
    made->native<PeriodObject>().set(period_from_text(text, options, "DateTimeImmutable"));
    return made;
}

ObjectRef period_from_state(const Array& data) {
    return DateObject::from_state("DatePeriod", data);
}

constexpr Builtin kPeriodMethods[] = {
    builtin<period_from_iso>(
        "static createFromISO8601String(string $specification, int $options = 0): static"),
    builtin<&PeriodObject::construct>(
        "__construct($start, $interval = UNKNOWN, $end = UNKNOWN, $options = UNKNOWN)"),
    builtin<&PeriodObject::start>("tentative getStartDate(): DateTimeInterface"),
    builtin<&PeriodObject::end>("tentative getEndDate(): ?DateTimeInterface"),
    builtin<&PeriodObject::interval>("tentative getDateInterval(): DateInterval"),
    builtin<&PeriodObject::recurrences>("tentative getRecurrences(): ?int"),
    builtin<&DateObject::serialize>("__serialize(): array"),
    builtin<&DateObject::unserialize>("__unserialize(array $data): void"),
    builtin<&DateObject::wake_up>(kWakeUpSignature),
    builtin<period_from_state>("static tentative __set_state(array $array): DatePeriod"),
    builtin<&PeriodObject::make_iterator>("getIterator(): Iterator"),
};

constexpr std::string_view kPeriodMembers = R"(
    const EXCLUDE_START_DATE = 1;
    const INCLUDE_END_DATE = 2;
    public readonly ?DateTimeInterface $start;
    public readonly ?DateTimeInterface $current;
    public readonly ?DateTimeInterface $end;
    public readonly ?DateInterval $interval;
    public readonly int $recurrences;
    public readonly bool $include_start_date;
    public readonly bool $include_end_date;
)";

constexpr BuiltinClass kPeriodClass[] = {
    {.header = "class DatePeriod implements IteratorAggregate",
     .members = kPeriodMembers,
     .methods = kPeriodMethods,
     .native = &kLayoutOf<PeriodObject>},
};

} // namespace

void add_period_class(Library& library) {
    library.add(kPeriodClass);
}

} // namespace calf::date
