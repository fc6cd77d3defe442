#include <algorithm>

#include "library/standard/strings/tables.h"
#include "library/standard/strings/text.h"
#include "runtime/values/string_builder.h"

// Lawrence Philips's key for how an English word sounds. "X" stands for "sh", and "0" for "th".
namespace calf {
namespace {

constexpr ByteSet kVowels("AEIOU");
constexpr ByteSet kSofteningVowels("EIY");

class Metaphone {
public:
    explicit Metaphone(std::string_view word) : word_(word) {}

    // A limit of 0 is none.
    StringRef key(size_t limit) {
        StringBuilder out;
        at_ = std::find_if(word_.begin(), word_.end(), is_alpha) - word_.begin();
        out << opening_sound();
        for (; at_ < word_.size() && (limit == 0 || out.size() < limit); ++at_) {
            const bool is_doubled = letter(0) == letter(-1) && letter(0) != 'C';
            if (is_alpha(letter(0)) && !is_doubled) out << sound();
        }
        return out.take();
    }

private:
    // In capitals, counted from the current one; NUL outside the word.
    char letter(int distance) const { return to_upper(peek_at(word_, at_ + distance)); }
    bool is_followed_by(std::string_view letters) const {
        return equals_ignoring_case(word_.substr(at_ + 1, letters.size()), letters);
    }
    bool is_before_io_or_ia() const { return is_followed_by("IO") || is_followed_by("IA"); }
    std::string_view skipping(size_t count, std::string_view sound) {
        at_ += count;
        return sound;
    }
    static std::string_view spelled(char letter) {
        return std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZ").substr(letter - 'A', 1);
    }

    // Only here do vowels count, and some pairs lose their first letter.
    std::string_view opening_sound() {
        const char first = letter(0);
        const char second = letter(1);
        if (first == 'A' && second == 'E') return skipping(2, "E");
        if (kVowels.contains(first)) return skipping(1, spelled(first));
        if (ByteSet("GKP").contains(first) && second == 'N') return skipping(2, "N");
        if (first == 'W' && second == 'R') return skipping(2, "R");
        if (first == 'W' && (second == 'H' || kVowels.contains(second))) return skipping(2, "W");
        return first == 'X' ? skipping(1, "S") : "";
    }

    std::string_view sound() {
        const bool is_before_vowel = kVowels.contains(letter(1));
        switch (letter(0)) {
        case 'B':
            return letter(-1) == 'M' && letter(1) == '\0' ? "" : "B";
        case 'C':
            return sound_of_c();
        case 'D':
            return letter(1) == 'G' && kSofteningVowels.contains(letter(2)) ? skipping(1, "J") : "T";
        case 'G':
            return sound_of_g();
        case 'H':
            return is_before_vowel && !ByteSet("CGPST").contains(letter(-1)) ? "H" : "";
        case 'K':
            return letter(-1) == 'C' ? "" : "K";
        case 'P':
            return letter(1) == 'H' ? "F" : "P";
        case 'Q':
            return "K";
        case 'S':
            return sound_of_s();
        case 'T':
            return sound_of_t();
        case 'V':
            return "F";
        case 'W':
        case 'Y':
            return is_before_vowel ? spelled(letter(0)) : "";
        case 'X':
            return "KS";
        case 'Z':
            return "S";
        default:
            return kVowels.contains(letter(0)) ? "" : spelled(letter(0));
        }
    }

    std::string_view sound_of_c() {
        if (is_followed_by("IA")) return skipping(1, "X");
        if (kSofteningVowels.contains(letter(1))) return skipping(1, letter(-1) == 'S' ? "" : "S");
        return letter(1) == 'H' ? skipping(1, "X") : "K";
    }

    std::string_view sound_of_g() {
        if (letter(1) == 'H') {
            const bool is_silent = ByteSet("BDH").contains(letter(-3)) || letter(-4) == 'H';
            return is_silent ? "" : skipping(1, "F");
        }
        if (letter(1) == 'N') return !is_alpha(letter(2)) || is_followed_by("NED") ? "" : "K";
        return kSofteningVowels.contains(letter(1)) && letter(-1) != 'G' ? "J" : "K";
    }

    std::string_view sound_of_s() {
        if (is_before_io_or_ia()) return "X";
        return letter(1) == 'H' ? skipping(1, "X") : "S";
    }

    std::string_view sound_of_t() {
        if (is_before_io_or_ia()) return "X";
        if (letter(1) == 'H') return skipping(1, "0");
        return is_followed_by("CH") ? "" : "T";
    }

    std::string_view word_;
    size_t at_ = 0;
};

StringRef metaphone(std::string_view word, int64_t max_phonemes) {
    if (max_phonemes < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    return Metaphone(until_nul(word)).key(max_phonemes);
}

constexpr Builtin kMetaphoneFunctions[] = {
    builtin<metaphone>("metaphone(string $string, int $max_phonemes = 0): string"),
};

} // namespace

void add_metaphone_function(Library& library) {
    library.add(kStringsArea, kMetaphoneFunctions);
}

} // namespace calf
