// DateTime::createFromFormat().

#include "library/date/parsed_time.h"
#include "library/date/text_cursor.h"
#include "runtime/values/ascii.h"

namespace calf::date {
namespace {

class FormatParser {
public:
    FormatParser(std::string_view format, std::string_view text)
        : format_(format), text_(text), input_(text) {}

    ParsedTime parse() {
        while (!format_.is_at_end() && !input_.is_at_end()) {
            start_ = input_.position();
            const char letter = format_.peek();
            format_.advance();
            if (!read_date_part(letter) && !read_time_part(letter) && !obey(letter)) read_literal(letter);
        }
        start_ = input_.position();
        if (!input_.is_at_end())
            (allows_trailing_ ? time_.warnings : time_.errors).add(text_, start_, "Trailing data");
        finish_format();
        if (time_.hour || time_.minute || time_.second || time_.microsecond) fill_time();
        check_ranges();
        return std::move(time_);
    }

private:
    using Field = ParsedTime::Field;

    void fail(std::string_view message) { time_.errors.add(text_, start_, message); }

    void store(Field& field, Field value, std::string_view complaint) {
        field = value;
        if (!value) fail(complaint);
    }

    std::string_view read_digits(size_t most) {
        if (!is_digit(input_.peek())) fail("Unexpected data found.");
        return input_.digits(most);
    }

    Field read_number(size_t fewest_digits, size_t most_digits) {
        const std::string_view digits = read_digits(most_digits);
        return digits.size() < fewest_digits ? std::nullopt : TextCursor(digits).number(most_digits);
    }

    int64_t read_signed_number() {
        if (!is_digit(input_.peek()) && input_.peek() != '-' && input_.peek() != '+')
            fail("Unexpected data found.");
        const bool has_digits = !TextCursor(input_).digits().empty();
        const Field number = input_.signed_number();
        if (!number) time_.errors.add(text_, 0, has_digits ? "Number out of range" : "Found unexpected data");
        return number.value_or(0);
    }

    bool read_date_part(char letter) {
        switch (letter) {
        case 'D':
        case 'l':
            read_weekday();
            return true;
        case 'd':
        case 'j':
            store(time_.day, read_number(1, 2), "A two digit day could not be found");
            return true;
        case 'S':
            input_.skip_ordinal_suffix();
            return true;
        case 'z':
            read_day_of_year();
            return true;
        case 'm':
        case 'n':
            store(time_.month, read_number(1, 2), "A two digit month could not be found");
            return true;
        case 'M':
        case 'F':
            read_month_name();
            return true;
        case 'y': {
            const Field year = read_number(1, 2);
            store(time_.year, year ? with_century(*year) : year, "A two digit year could not be found");
            return true;
        }
        case 'Y':
            store(time_.year, read_number(1, 4), "A four digit year could not be found");
            return true;
        case 'x':
        case 'X':
            time_.year = read_signed_number();
            return true;
        default:
            return false;
        }
    }

    bool read_time_part(char letter) {
        switch (letter) {
        case 'g':
        case 'h':
        case 'G':
        case 'H':
            store(time_.hour, read_number(1, 2), "A two digit hour could not be found");
            if (is_lower(letter) && time_.hour > 12) fail("Hour cannot be higher than 12");
            return true;
        case 'a':
        case 'A':
            read_meridian();
            return true;
        case 'i':
            store(time_.minute, read_number(2, 2), "A two digit minute could not be found");
            return true;
        case 's':
            store(time_.second, read_number(2, 2), "A two digit second could not be found");
            return true;
        case 'u':
            read_fraction(6, "A six digit microsecond could not be found");
            return true;
        case 'v':
            read_fraction(3, "A three digit millisecond could not be found");
            return true;
        case 'U':
            read_timestamp();
            return true;
        case 'e':
        case 'O':
        case 'P':
        case 'p':
        case 'T':
            time_.names_zone = true;
            time_.zone = input_.zone();
            if (!time_.zone) fail(kUnknownZone);
            return true;
        default:
            return false;
        }
    }

    // The letters that need no input.
    bool obey(char letter) {
        switch (letter) {
        case '!':
            time_.year = time_.month = time_.day = std::nullopt;
            if (time_.zone && time_.zone->kind() == Zone::kNamed) time_.zone.reset();
            time_.set_midnight();
            fill_from_epoch();
            return true;
        case '|':
            fill_from_epoch();
            return true;
        case '+':
            allows_trailing_ = true;
            return true;
        case '*':
            input_.advance();
            input_.skip_to_one_of(" \t.,:;/-0123456789");
            return true;
        default:
            return false;
        }
    }

    void read_literal(char letter) {
        constexpr std::string_view kSeparators = ";:/.,-()";
        if (letter == ' ') {
            input_.skip_blanks();
        } else if (letter == '#') {
            if (!input_.skip_one_of(kSeparators)) fail("The separation symbol ([;:/.,-]) could not be found");
        } else if (kSeparators.find(letter) != std::string_view::npos) {
            if (!input_.skip_one_of({&letter, 1})) fail("The separation symbol could not be found");
        } else if (letter == '\\') {
            read_escaped();
        } else {
            if (letter != '?' && letter != input_.peek()) fail("The format separator does not match");
            input_.advance();
        }
    }

    void read_escaped() {
        if (format_.is_at_end()) return fail("Escaped character expected");
        if (!input_.skip_one_of(format_.rest().substr(0, 1)))
            fail("The escaped character could not be found");
        format_.advance();
    }

    void read_weekday() {
        input_.skip_to_one_of(" ,\t;:/.-()");
        const std::optional<int> weekday = weekday_named(text_.substr(start_, input_.position() - start_));
        if (!weekday) return fail("A textual day could not be found");
        if (!time_.shift) time_.shift.emplace();
        time_.shift->weekday = weekday;
        time_.shift->weekday_search = Interval::WeekdaySearch::FromToday;
    }

    void read_month_name() {
        const Field month = input_.month();
        if (!month) return fail("A textual month could not be found");
        time_.month = month;
    }

    void read_day_of_year() {
        const Field day = read_number(1, 3);
        if (!time_.year) fail("A 'day of year' can only come after a year has been found");
        if (!day) return fail("A three digit day-of-year could not be found");
        if (!time_.year) return;
        const Moment date = normalized({*time_.year, 1, *day + 1});
        time_.year = date.year;
        time_.month = date.month;
        time_.day = date.day;
    }

    void read_meridian() {
        if (!time_.hour) fail("Meridian can only come after an hour has been found");
        const Field hour = input_.hour_with_meridian(time_.hour.value_or(0));
        if (!hour) fail("A meridian could not be found");
        if (hour && time_.hour) time_.hour = hour;
    }

    void read_fraction(size_t most_digits, std::string_view complaint) {
        const std::string_view digits = read_digits(most_digits);
        store(time_.microsecond, digits.empty() ? Field() : microseconds_in(digits), complaint);
    }

    void read_timestamp() {
        const Moment moment = moment_at(read_signed_number());
        time_.year = moment.year;
        time_.month = moment.month;
        time_.day = moment.day;
        time_.hour = moment.hour;
        time_.minute = moment.minute;
        time_.second = moment.second;
        time_.names_zone = true;
        time_.zone = Zone();
    }

    void finish_format() {
        for (; !format_.is_at_end(); format_.advance()) {
            if (!obey(format_.peek())) return fail("Not enough data available to satisfy format");
        }
    }

    void fill_time() {
        for (Field* field : {&time_.hour, &time_.minute, &time_.second, &time_.microsecond}) {
            *field = field->value_or(0);
        }
    }

    void fill_from_epoch() {
        time_.year = time_.year.value_or(1970);
        time_.month = time_.month.value_or(1);
        time_.day = time_.day.value_or(1);
        fill_time();
    }

    void check_ranges() {
        if (time_.hour > 23 || time_.minute > 59 || time_.second > 59)
            time_.warnings.add(text_, start_, "The parsed time was invalid");
        if (time_.year && time_.month && time_.day && !is_valid_date(*time_.year, *time_.month, *time_.day))
            time_.warnings.add(text_, start_, "The parsed date was invalid");
    }

    TextCursor format_;
    std::string_view text_;
    TextCursor input_;
    size_t start_ = 0; // Of the input for the current letter.
    ParsedTime time_;
    bool allows_trailing_ = false;
};

} // namespace

ParsedTime parse_with_format(std::string_view format, std::string_view text) {
    return FormatParser(format.substr(0, format.find('\0')), text).parse();
}

} // namespace calf::date
