#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "vm/dispatch/dispatch.h"

// How plain.h and specialised.h list their variants, at compile time.
namespace calf {

template <typename T>
class Choices {
public:
    constexpr Choices(std::initializer_list<T> options) {
        for (const T& option : options) {
            options_[size_++] = option;
        }
    }

    constexpr size_t size() const { return size_; }
    // Takes one digit off a number whose digits each pick from some Choices.
    constexpr T pick(size_t& number) const {
        const T option = options_[number % size_];
        number /= size_;
        return option;
    }

private:
    T options_[12]{};
    size_t size_ = 0;
};

// Stands for a Form for every combination of its choices. An earlier choice is tried before a later one.
struct Family {
    Choices<Opcode> opcodes;
    Choices<Shape> op1 = {Shape::Any};
    Choices<Shape> op2 = {Shape::Any};
    Choices<Shape> op3 = {Shape::Any};
    Choices<Types> types = {Types{}};
    Choices<Fusion> fusions = {Fusion::None};
    Choices<Opcode> operations = {Opcode::NOP};
    Choices<uint8_t> counts = {kAnyCount};
    Choices<bool> moves = {false};
    bool has_no_result = false;
    CallMode call_mode = CallMode::Plain;

    template <typename Visit>
    constexpr void for_each(Visit visit) const {
        const size_t size = opcodes.size() * op1.size() * op2.size() * op3.size() * types.size() *
                            fusions.size() * operations.size() * counts.size() * moves.size();
        for (size_t index = 0; index < size; ++index) {
            size_t digits = index;
            const Form form{opcodes.pick(digits),
                            op1.pick(digits),
                            op2.pick(digits),
                            op3.pick(digits),
                            types.pick(digits),
                            fusions.pick(digits),
                            operations.pick(digits),
                            counts.pick(digits),
                            moves.pick(digits),
                            has_no_result,
                            call_mode};
            // The compiler folds an operator on two constants.
            if (form.op1 != Shape::Const || form.op2 != Shape::Const) visit(form);
        }
    }
};

// The variants in the order in which they were added, which is the order in which they are tried.
struct VariantList {
    static constexpr size_t kCapacity = 2048;

    using Families = std::initializer_list<Family>;

    template <typename Visit>
    static constexpr void for_each(Families families, Visit visit) {
        for (const Family& family : families) {
            family.for_each(visit);
        }
    }

    constexpr void add(const Family& family) {
        family.for_each([this](const Form& form) { entries[size++] = {{form}}; });
    }
    constexpr void add_pairs(Families firsts, Families seconds) {
        for_each(firsts, [&](const Form& first) {
            for_each(seconds, [&](const Form& second) { entries[size++] = {{first, second}, 2}; });
        });
    }
    constexpr void add_triples(Families firsts, Families seconds, Families thirds) {
        for_each(firsts, [&](const Form& first) {
            for_each(seconds, [&](const Form& second) {
                for_each(thirds, [&](const Form& third) { entries[size++] = {{first, second, third}, 3}; });
            });
        });
    }

    Variant entries[kCapacity]{};
    size_t size = 0;
};

// The variants by number, those of each opcode together. The first few numbers are kinds of their own.
template <size_t Size>
struct VariantTable {
    constexpr explicit VariantTable(const VariantList& list) {
        starts[0] = kFirstFastVariant;
        for (size_t index = 0; index < list.size; ++index) {
            ++starts[static_cast<size_t>(list.entries[index].forms[0].opcode) + 1];
        }
        for (size_t opcode = 1; opcode < starts.size(); ++opcode) {
            starts[opcode] += starts[opcode - 1];
        }
        auto next = starts;
        for (size_t index = 0; index < list.size; ++index) {
            entries[next[static_cast<size_t>(list.entries[index].forms[0].opcode)]++] = list.entries[index];
        }
        for (size_t number = size() - 1; number > kFirstFastVariant; --number) {
            if (entries[number - 1].forms[0] != entries[number].forms[0]) continue;
            entries[number - 1].with_same_first += entries[number].with_same_first;
        }
    }

    constexpr NumberedVariants variants_of(Opcode opcode) const {
        const auto index = static_cast<size_t>(opcode);
        return {{entries + starts[index], entries + starts[index + 1]}, starts[index]};
    }

    static constexpr size_t size() { return kFirstFastVariant + Size; }

    Variant entries[kFirstFastVariant + Size]{};
    std::array<uint16_t, kOpcodeInfo.size() + 1> starts{};
};

} // namespace calf
