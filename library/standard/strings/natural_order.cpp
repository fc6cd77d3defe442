#include "library/standard/strings/natural_order.h"

#include "library/standard/strings/text.h"

namespace calf {
namespace {

template <typename T>
int order_of(T left, T right) {
    return left < right ? -1 : left > right;
}

struct Cursor {
    std::string_view text;
    size_t at = 0;

    char peek() const { return peek_at(text, at); }
    bool is_done() const { return at >= text.size(); }

    void skip_leading_zeros() {
        while (peek() == '0' && is_digit(peek_at(text, at + 1))) {
            ++at;
        }
    }
    void skip_spaces() {
        while (is_space(peek())) {
            ++at;
        }
    }
    std::string_view take_digits() {
        const size_t start = at;
        while (is_digit(peek())) {
            ++at;
        }
        return text.substr(start, at - start);
    }
};

// Digits that start with a zero are ordered as a fraction's are; others by magnitude.
int compare_numbers(std::string_view left, std::string_view right) {
    const bool is_fraction = left.front() == '0' || right.front() == '0';
    if (!is_fraction && left.size() != right.size()) return order_of(left.size(), right.size());
    return order_of(left.compare(right), 0);
}

} // namespace

int compare_naturally(std::string_view left, std::string_view right, bool fold_case) {
    if (left.empty() || right.empty()) return order_of(left.size(), right.size());
    Cursor first{left};
    Cursor second{right};
    first.skip_leading_zeros();
    second.skip_leading_zeros();
    const auto weight = [fold_case](char byte) { return byte_of(fold_case ? to_upper(byte) : byte); };
    while (!first.is_done() && !second.is_done()) {
        first.skip_spaces();
        second.skip_spaces();
        if (is_digit(first.peek()) && is_digit(second.peek())) {
            if (int order = compare_numbers(first.take_digits(), second.take_digits())) return order;
            if (first.is_done() || second.is_done()) break;
        }
        if (int order = order_of(weight(first.peek()), weight(second.peek()))) return order;
        ++first.at;
        ++second.at;
    }
    return order_of(!first.is_done(), !second.is_done());
}

} // namespace calf
