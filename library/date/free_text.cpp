// What each phrase of a date string means.

#include <algorithm>

#include "library/date/free_text_grammar.h"
#include "library/date/parsed_time.h"
#include "library/date/text_cursor.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf::date {
namespace {

using WeekdaySearch = Interval::WeekdaySearch;

struct PhraseLexer : Lexer {
    PhraseLexer() : Lexer(kPhraseParts) {
        for (const PhraseRule& rule : kPhraseRules) {
            add(rule.pattern);
        }
    }
};

struct Unit {
    char name[12];
    int64_t Interval::*field;
    int size = 1;
};

constexpr Unit kUnits[] = {
    {"m", &Interval::microseconds, 1000},
    {"msec", &Interval::microseconds, 1000},
    {"millisecond", &Interval::microseconds, 1000},
    {"µ", &Interval::microseconds},
    {"µsec", &Interval::microseconds},
    {"usec", &Interval::microseconds},
    {"microsecond", &Interval::microseconds},
    {"sec", &Interval::seconds},
    {"second", &Interval::seconds},
    {"min", &Interval::minutes},
    {"minute", &Interval::minutes},
    {"hour", &Interval::hours},
    {"day", &Interval::days},
    {"week", &Interval::days, 7},
    {"fortnight", &Interval::days, 14},
    {"forthnight", &Interval::days, 14},
    {"month", &Interval::months},
    {"year", &Interval::years},
};

int64_t count_named(std::string_view word) {
    constexpr char kOrdinals[][9] = {"this",    "first",  "second", "third", "fourth",   "fifth",  "sixth",
                                     "seventh", "eighth", "ninth",  "tenth", "eleventh", "twelfth"};
    for (int64_t count = 0; count < std::ssize(kOrdinals); ++count) {
        if (equals_ignoring_case(word, kOrdinals[count])) return count;
    }
    if (equals_ignoring_case(word, "eight")) return 8;
    return equals_ignoring_case(word, "next") ? 1 : -1;
}

class FreeTextParser {
public:
    explicit FreeTextParser(std::string_view text) : text_(text) {}

    ParsedTime parse() {
        Lexer& lexer = runtime().state<PhraseLexer>();
        while (start_ <= text_.size()) {
            const std::optional<Lexer::Match> match = lexer.match(text_.substr(start_));
            if (match) {
                phrase_ = TextCursor(text_.substr(start_, match->length));
                read_phrase(kPhraseRules[match->pattern]);
            } else {
                fail("Unexpected character");
            }
            start_ += match ? match->length : 1;
        }
        check_ranges();
        time_.starts_at_midnight = time_.has_date && !time_.has_time;
        return std::move(time_);
    }

private:
    bool fail(std::string_view message) {
        time_.errors.add(text_, start_, message);
        return false;
    }

    void check_ranges() {
        if (time_.has_time && (time_.hour > 23 || time_.hour < 0 || time_.minute > 59 || time_.second > 59))
            time_.warnings.add(text_, start_, "The parsed time was invalid");
        constexpr int64_t kCommonYear = 1970;
        if (time_.has_date &&
            !is_valid_date(time_.year.value_or(kCommonYear), time_.month.value_or(1), time_.day.value_or(0)))
            time_.warnings.add(text_, start_, "The parsed date was invalid");
    }

    void read_phrase(const PhraseRule& rule) {
        switch (rule.kind) {
        case Phrase::Fields:
            return read_fields(rule.fields);
        case Phrase::Ignored:
            return;
        case Phrase::Yesterday:
        case Phrase::Tomorrow:
            shift().days = rule.kind == Phrase::Tomorrow ? 1 : -1;
            return forget_time();
        case Phrase::Today:
            return forget_time();
        case Phrase::Noon:
            forget_time();
            claim_time();
            time_.hour = 12;
            return;
        case Phrase::Timestamp:
            return read_timestamp();
        case Phrase::EdgeOfMonth:
            shift().day_of_month =
                phrase_.skip_word("last") ? Interval::DayOfMonth::Last : Interval::DayOfMonth::First;
            return;
        case Phrase::QuarterHour:
            return read_quarter_hour();
        case Phrase::WeekdayOfMonth:
            return read_weekday_of_month();
        case Phrase::FourDigits:
            return read_four_digits();
        case Phrase::IsoWeek:
            return read_iso_week();
        case Phrase::Ago:
            return reverse_shift();
        case Phrase::Weekday:
            return read_weekday();
        case Phrase::NearbyWeek:
            return read_nearby_week();
        case Phrase::CountInWords:
            return read_count_in_words();
        case Phrase::CountInDigits:
            add_units(phrase_.signed_number().value_or(0), WeekdaySearch::FromToday);
            return;
        }
    }

    void read_fields(std::string_view fields) {
        for (const char field : fields) {
            if (field == 'D' && !claim_date()) return;
            if (field == 'T' && !claim_time()) return;
            if (field == 'Z' && (phrase_.is_at_end() || !claim_zone())) return;
            read_date_field(field);
            read_time_field(field);
        }
    }

    void read_date_field(char field) {
        switch (field) {
        case 'y':
            if (const std::string_view digits = phrase_.digits(4); !digits.empty()) {
                const int64_t year = *TextCursor(digits).number(4);
                time_.year = digits.size() < 4 ? with_century(year) : year;
            }
            break;
        case 'Y':
            time_.year = phrase_.number(4);
            break;
        case 'X':
            time_.year = read_signed_number();
            break;
        case 'm':
            time_.month = phrase_.number(2);
            break;
        case 'M':
            phrase_.skip_all_of(" \t-./");
            time_.month = phrase_.month().value_or(0);
            break;
        case 'd':
            time_.day = phrase_.number(2);
            phrase_.skip_ordinal_suffix();
            break;
        case 'j':
            time_.month = 1;
            time_.day = phrase_.number(3);
            break;
        case '0':
            time_.year.reset();
            break;
        case '1':
            time_.day = 1;
            break;
        default:
            break;
        }
    }

    void read_time_field(char field) {
        switch (field) {
        case 'h':
            time_.hour = phrase_.number(2);
            break;
        case 'i':
        case 's':
            if (is_at_more_digits()) (field == 'i' ? time_.minute : time_.second) = phrase_.number(2);
            break;
        case 'f':
            if (is_at_more_digits()) time_.microsecond = microseconds_in(phrase_.digits());
            break;
        case 'a':
            read_meridian();
            break;
        case 'z':
            if (!phrase_.is_at_end()) read_zone();
            break;
        default:
            break;
        }
    }

    bool is_at_more_digits() const {
        return is_digit(phrase_.peek()) || phrase_.peek() == ':' || phrase_.peek() == '.';
    }

    int64_t read_signed_number() {
        const std::optional<int64_t> number = phrase_.signed_number();
        if (!number) fail("Number out of range");
        return number.value_or(0);
    }

    // The grammar has checked its spelling.
    void read_meridian() {
        phrase_.skip_to_one_of("AaPp");
        if (phrase_.is_at_end()) return;
        time_.hour =
            TextCursor(phrase_.skip_word("p") ? "pm" : "am").hour_with_meridian(time_.hour.value_or(0));
    }

    void read_zone() {
        time_.names_zone = true;
        time_.zone = phrase_.zone();
        if (!time_.zone) fail(kUnknownZone);
    }

    bool claim_date() { return !std::exchange(time_.has_date, true) || fail("Double date specification"); }

    bool claim_time() {
        if (std::exchange(time_.has_time, true)) return fail("Double time specification");
        time_.set_midnight();
        return true;
    }

    bool claim_zone() {
        if (++zone_count_ == 1) return true;
        (zone_count_ == 2 ? time_.warnings : time_.errors)
            .add(text_, start_, "Double timezone specification");
        return false;
    }

    void forget_time() {
        time_.has_time = false;
        has_year_after_time_ = false;
        time_.set_midnight();
    }

    Interval& shift() { return time_.shift ? *time_.shift : time_.shift.emplace(); }

    void read_timestamp() {
        Interval& since_epoch = shift();
        time_.has_date = false;
        time_.year = time_.month = time_.day = std::nullopt;
        forget_time();
        if (!claim_zone()) return;
        const int sign = phrase_.rest().starts_with("@-") ? -1 : 1;
        add_to(since_epoch.seconds, read_signed_number());
        if (phrase_.skip_one_of(".")) since_epoch.microseconds = sign * microseconds_in(phrase_.digits());
        time_.year = 1970;
        time_.month = time_.day = 1;
        time_.names_zone = true;
        time_.zone = Zone();
    }

    // "back of 7pm" is a quarter past, and "front of 7pm" a quarter to.
    void read_quarter_hour() {
        forget_time();
        claim_time();
        const bool is_past = phrase_.peek() == 'b';
        time_.hour = phrase_.number(2).value_or(0) - (is_past ? 0 : 1);
        time_.minute = is_past ? 15 : 45;
        read_meridian();
    }

    // They are a time, or a year if there is a time already.
    void read_four_digits() {
        if (!time_.has_time) {
            const ParsedTime::Field fraction = time_.microsecond;
            read_fields("Thi");
            time_.microsecond = fraction;
            return;
        }
        if (std::exchange(has_year_after_time_, true)) {
            fail("Double time specification");
        } else {
            read_fields("Y");
        }
    }

    void read_iso_week() {
        if (!claim_date()) return;
        time_.year = phrase_.number(4);
        time_.month = time_.day = 1;
        const int64_t week = phrase_.number(2).value_or(1);
        shift().days = days_to_iso_date(time_.year.value_or(0), week, phrase_.number(1).value_or(1));
    }

    void reverse_shift() {
        if (!time_.shift) return;
        Interval& reversed = *time_.shift;
        for (const auto field : kIntervalFields) {
            reversed.*field = wrap(-Wide{reversed.*field});
        }
        reversed.business_days = -reversed.business_days;
        if (reversed.weekday) reversed.weekday = *reversed.weekday == 0 ? -7 : -*reversed.weekday;
    }

    void read_weekday() {
        forget_time();
        shift().weekday = weekday_named(phrase_.letters()).value_or(1);
        if (shift().weekday_search != WeekdaySearch::InSameWeek)
            shift().weekday_search = WeekdaySearch::FromToday;
    }

    // It means that week's Monday, unless another day is named.
    void read_nearby_week() {
        add_units(count_named(phrase_.letters()), WeekdaySearch::InSameWeek);
        shift().weekday_search = WeekdaySearch::InSameWeek;
        shift().weekday = shift().weekday.value_or(1);
    }

    void read_weekday_of_month() {
        const int64_t count = count_named(phrase_.letters());
        shift().special =
            count > 0 ? Interval::Special::WeekdayOfMonth : Interval::Special::LastWeekdayOfMonth;
        add_units(count, count >= 0 ? WeekdaySearch::FromToday : WeekdaySearch::AfterToday);
        forget_time();
    }

    void read_count_in_words() {
        const int64_t count = count_named(phrase_.letters());
        if (add_units(count, count == 0 ? WeekdaySearch::FromToday : WeekdaySearch::AfterToday))
            forget_time();
    }

    // Reads the unit. True if that counts days of the week.
    bool add_units(int64_t count, WeekdaySearch search) {
        phrase_.skip_blanks();
        Interval& total = shift();
        if (const std::optional<int> weekday = weekday_named(TextCursor(phrase_).letters())) {
            add_to(total.days, Wide{count > 0 ? count - 1 : count} * 7);
            total.weekday = weekday;
            total.weekday_search = search;
            return true;
        }
        std::string name = lowercase(phrase_.rest());
        if (name.ends_with('s')) name.pop_back();
        if (name == "weekday") {
            total.special = Interval::Special::BusinessDays;
            total.business_days = count;
            return true;
        }
        for (const Unit& unit : kUnits) {
            if (name == unit.name) add_to(total.*unit.field, Wide{count} * unit.size);
        }
        return false;
    }

    std::string_view text_;
    size_t start_ = 0; // Of the phrase.
    TextCursor phrase_{""};
    ParsedTime time_;
    int zone_count_ = 0;
    bool has_year_after_time_ = false;
};

} // namespace

ParsedTime parse_free_text(std::string_view text) {
    if (text.empty()) {
        ParsedTime nothing;
        nothing.errors.add(text, 0, "Empty string");
        return nothing;
    }
    while (text.size() > 1 && is_space(text.front())) {
        text.remove_prefix(1);
    }
    while (text.size() > 1 && is_space(text.back())) {
        text.remove_suffix(1);
    }
    return FreeTextParser(text).parse();
}

} // namespace calf::date
