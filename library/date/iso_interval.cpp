// ISO 8601's durations and repeating intervals.

#include "library/date/lexer.h"
#include "library/date/parsed_time.h"
#include "library/date/text_cursor.h"
#include "runtime/model/runtime.h"

namespace calf::date {
namespace {

constexpr Lexer::Part kIsoParts[] = {
    {"m", "0#|1[0-2]"},
    {"d", "[0-2]#|3[01]"},
    {"h", "[01]#|2[0-4]"},
    {"i", "[0-5]#"},
    {"date and time", "####-<m>-<d>T<h>:<i>:<i>"},
};

struct IsoLexer : Lexer {
    enum Token : uint8_t { kRecurrences, kTime, kDuration, kDurationAsTime, kSeparator };

    IsoLexer() : Lexer(kIsoParts) {
        add("R#+");
        add("(####<m><d>T<h><i><i>|<date and time>)Z");
        add("P(#+Y)?(#+M)?(#+W)?(#+D)?(T(#+H)?(#+M)?(#+S)?)?");
        add("P<date and time>");
        add("[ .,\t\n/]|$");
    }
};

CivilTime read_iso_time(TextCursor& token) {
    const auto next = [&token](size_t digits) { return token.number(digits).value_or(0); };
    return {next(4), next(2), next(2), next(2), next(2), next(2)};
}

bool read_duration(TextCursor& token, Interval& duration) {
    constexpr size_t kMostDigits = 12;
    token.advance();
    std::string_view units = "YMD";
    do {
        if (token.skip_one_of("T")) units = "___HMS";
        const std::optional<int64_t> count = token.number(kMostDigits);
        const size_t index = units.find(token.peek());
        if (!count || (index == std::string_view::npos && token.peek() != 'W')) return false;
        if (token.peek() == 'W') {
            duration.days += *count * 7;
        } else {
            duration.*kIntervalFields[index] += *count;
        }
        token.advance();
    } while (!token.is_at_end());
    return true;
}

} // namespace

std::optional<IsoInterval> parse_iso_interval(std::string_view text) {
    if (text.empty()) return std::nullopt;
    IsoInterval found;
    while (!text.empty()) {
        const std::optional<Lexer::Match> match = runtime().state<IsoLexer>().match(text);
        if (!match) return std::nullopt;
        TextCursor token(text.substr(0, match->length));
        text.remove_prefix(match->length);
        if (match->pattern == IsoLexer::kRecurrences) {
            found.recurrences = token.number(9).value_or(0);
        } else if (match->pattern == IsoLexer::kTime) {
            (found.start ? found.end : found.start) = Instant::from_local(read_iso_time(token), 0, Zone());
        } else if (match->pattern == IsoLexer::kDuration) {
            if (!read_duration(token, found.duration.emplace())) return std::nullopt;
        } else if (match->pattern == IsoLexer::kDurationAsTime) {
            const CivilTime size = read_iso_time(token);
            found.duration = Interval{size.year, size.month, size.day, size.hour, size.minute, size.second};
        }
    }
    if (found.duration) found.duration->counts_elapsed_time = true;
    return found;
}

} // namespace calf::date
