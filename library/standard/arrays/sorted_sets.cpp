#include "library/standard/arrays/sorted_sets.h"

#include <utility>
#include <vector>

#include "library/standard/arrays/collation.h"
#include "library/standard/arrays/elements.h"
#include "library/standard/arrays/hybrid_sort.h"
#include "library/standard/arrays/remainder.h"
#include "runtime/limits/interrupts.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"

namespace calf::arrays {
namespace {

// One operand in sorted order, and how far it has been walked.
struct Run {
    const Array* array;
    Positions positions;
    size_t next = 0;

    bool is_done() const { return next >= positions.size(); }
    Array::Entry entry_at(uint32_t position) const {
        return {array->key_at(position), array->value_at(position)};
    }
    Array::Entry at(size_t index) const { return entry_at(positions[index]); }
    Array::Entry head() const { return at(next); }
};

class SortedWalk {
public:
    SortedWalk(std::span<const Value> operands, const ElementMatcher& matcher)
        : matcher_(matcher), first_(sorted_run(operands[0].as_array())), remainder_(*first_.array) {
        for (const Value& operand : operands.subspan(1)) {
            others_.push_back(sorted_run(operand.as_array()));
        }
    }

    ArrayRef difference() {
        while (!first_.is_done()) {
            pass_equal_elements(by_key() ? any_has_key_of_head() : any_has_value_of_head());
        }
        return remainder_.take_as_copy();
    }

    ArrayRef intersection() {
        while (!first_.is_done()) {
            if (const Run* lacking = first_to_lack_head()) {
                drop_until(*lacking);
            } else {
                pass_equal_elements(false);
            }
        }
        return remainder_.take_as_copy();
    }

private:
    bool by_key() const { return matcher_.keys != Match::Ignored; }

    int64_t order(Array::Entry left, Array::Entry right) const {
        if (!by_key()) return matcher_.compare_values(left.value, right.value);
        return to_int(matcher_.key_callback(left.key.to_value(), right.key.to_value()));
    }

    // For an element whose key matches the head's.
    bool value_matches_head(Array::Entry other) const {
        return matcher_.values == Match::Ignored ||
               matcher_.compare_values(first_.head().value, other.value) == 0;
    }

    Run sorted_run(const Array& array) const {
        Run run{&array, positions_of(array)};
        sort_unstably(run.positions, [&](uint32_t left, uint32_t right) {
            check_interrupt();
            return order(run.entry_at(left), run.entry_at(right));
        });
        return run;
    }

    // Skips what comes before the head, and tells whether the run then stands at its equal.
    bool catch_up(Run& run) const {
        for (; !run.is_done(); ++run.next) {
            const int64_t difference = order(first_.head(), run.head());
            if (difference <= 0) return difference == 0;
        }
        return false;
    }

    bool any_has_value_of_head() {
        for (Run& run : others_) {
            if (!catch_up(run)) continue;
            ++run.next;
            return true;
        }
        return false;
    }

    bool any_has_key_of_head() const {
        for (const Run& run : others_) {
            size_t index = 0;
            while (index < run.positions.size() && order(first_.head(), run.at(index)) != 0) {
                ++index;
            }
            if (index < run.positions.size() && value_matches_head(run.at(index))) return true;
        }
        return false;
    }

    const Run* first_to_lack_head() {
        for (Run& run : others_) {
            if (!catch_up(run) || (by_key() && !value_matches_head(run.head()))) return &run;
            ++run.next;
        }
        return nullptr;
    }

    // Drops the head, and whichever other values come before the head of `run`.
    void drop_until(const Run& run) {
        do {
            remainder_.drop_at(first_.positions[first_.next]);
            ++first_.next;
        } while (!first_.is_done() && (run.is_done() || (!by_key() && order(first_.head(), run.head()) < 0)));
    }

    // Moves past the head and the values equal to it.
    void pass_equal_elements(bool drops_them) {
        do {
            if (drops_them) remainder_.drop_at(first_.positions[first_.next]);
            ++first_.next;
        } while (!first_.is_done() && !by_key() && order(first_.at(first_.next - 1), first_.head()) == 0);
    }

    const ElementMatcher& matcher_;
    Run first_;
    std::vector<Run> others_;
    Remainder remainder_;
};

} // namespace

int64_t ElementMatcher::compare_values(const Value& left, const Value& right) const {
    if (values == Match::Callback) return to_int(value_callback(left, right));
    const bool is_spelled_one_way = left.type() <= Type::Int || left.is_string();
    if (is_spelled_one_way && strictly_equal(left, right)) return 0;
    return Collation{Collation::Kind::Bytes}(left, right);
}

ArrayRef combine_sorted(SetOperation operation, std::span<const Value> operands,
                        const ElementMatcher& matcher) {
    SortedWalk walk(operands, matcher);
    return operation == SetOperation::Difference ? walk.difference() : walk.intersection();
}

} // namespace calf::arrays
