// BcMath\Number. Its two properties are all of its state.
#include <algorithm>

#include "library/bcmath/arguments.h"
#include "runtime/classes/class_table.h"
#include "runtime/operations/conversions.h"

namespace calf::bcmath {
namespace {

// How many places a result without an end gets beyond those of its first operand.
constexpr int64_t kExtraPlaces = 10;

const String& text_of(const Object& number) {
    const Value& text = number.slots()[0].deref();
    if (!text.is_string()) throw_error("The BcMath\\Number object has not been initialized");
    return text.as_string();
}

Decimal decimal_of(const Object& number) {
    return Decimal::parse(text_of(number)).value_or(Decimal{});
}

Decimal operand(const Value& value, uint32_t number = 1) {
    return value.is_object() ? decimal_of(value.as_object()) : decimal_argument(*to_string(value), number);
}

void store(Object& number, const Decimal& decimal) {
    if (!number.slots()[0].is_undef()) throw_error("Cannot modify readonly property BcMath\\Number::$value");
    number.slots()[0] = decimal.text();
    number.slots()[1] = decimal.scale;
}

ObjectRef make_number(const Decimal& decimal, Scale scale = std::nullopt) {
    ObjectRef number = Object::make(builtin_class("BcMath\\Number"));
    store(*number, scale ? decimal.with_scale(*scale) : decimal);
    return number;
}

void construct(This self, const Value& number) {
    store(self.object, operand(number));
}

template <Decimal (*Operation)(const Decimal&, const Decimal&)>
ObjectRef operate(This self, const Value& other, Scale scale) {
    const Decimal right = operand(other);
    checked_scale(scale, 2);
    return make_number(Operation(decimal_of(self.object), right), scale);
}

// `calculate` takes the scale of its result.
template <typename Calculate>
ObjectRef approximate(const Decimal& first, Scale scale, Calculate calculate) {
    return make_number(scale ? calculate(*scale)
                             : calculate(first.scale + kExtraPlaces).trimmed(first.scale));
}

ObjectRef quotient_of(const Decimal& left, const Decimal& right, Scale scale) {
    return approximate(left, scale, [&](int64_t places) { return divide(left, right, places); });
}

ObjectRef quotient(This self, const Value& other, Scale scale) {
    const Decimal right = operand(other);
    return quotient_of(decimal_of(self.object), right, checked_scale(scale, 2));
}

ArrayRef quotient_and_remainder(This self, const Value& other, Scale scale) {
    const Decimal left = decimal_of(self.object);
    const Decimal right = operand(other);
    checked_scale(scale, 2);
    return Array::list_of({make_number(divide(left, right, 0)), make_number(remainder(left, right), scale)});
}

ObjectRef raise_modulo(This self, const Value& exponent, const Value& modulus, Scale scale) {
    const Decimal count = operand(exponent);
    const Decimal divisor = operand(modulus, 2);
    checked_scale(scale, 3);
    return make_number(modular_power(decimal_of(self.object), count, 1, divisor), scale);
}

ObjectRef power_of(const Decimal& base, int64_t exponent, Scale scale) {
    if (!scale && exponent >= 0) {
        if (base.scale > 0 && exponent > INT32_MAX / base.scale)
            throw_value_error("scale of the result is too large");
        scale = base.scale * exponent;
    }
    return approximate(base, scale, [&](int64_t places) { return power(base, exponent, places); });
}

ObjectRef raise_to(This self, const Value& other, Scale scale) {
    const Decimal count = operand(other);
    if (count.trimmed().scale > 0) throw_argument_value_error(1, "exponent cannot have a fractional part");
    const int64_t exponent = exponent_argument(count, 1);
    return power_of(decimal_of(self.object), exponent, checked_scale(scale, 2));
}

ObjectRef root(This self, Scale scale) {
    const Decimal number = decimal_of(self.object);
    checked_scale(scale, 1);
    if (number.digits < 0) throw_value_error("Base number must be greater than or equal to 0");
    return approximate(number, scale, [&](int64_t places) { return square_root(number, places); });
}

template <Rounding Mode>
ObjectRef whole_number(This self) {
    return make_number(decimal_of(self.object).rounded(0, Mode));
}

ObjectRef round_number(This self, int64_t places, const Value& mode) {
    return make_number(rounded_as_asked(decimal_of(self.object), places, 1, mode));
}

int64_t compare_with(This self, const Value& other, Scale scale) {
    const Decimal left = decimal_of(self.object);
    const Decimal right = operand(other);
    const int64_t places =
        std::min(checked_scale(scale, 2).value_or(INT32_MAX), std::max(left.scale, right.scale));
    return compare(left.with_scale(places), right.with_scale(places));
}

StringRef number_text(This self) {
    return text_of(self.object);
}

ArrayRef serialize(This self) {
    ArrayRef data = Array::make_hash(1);
    data->set("value", text_of(self.object));
    return data;
}

void unserialize(This self, const Array& data) {
    const Value* text = data.find("value");
    const bool has_text = text && text->is_string() && !text->as_string().is_empty();
    const std::optional<Decimal> decimal = has_text ? Decimal::parse(text->as_string()) : std::nullopt;
    if (!decimal) throw_new("Exception", "Invalid serialization data for BcMath\\Number object");
    store(self.object, *decimal);
}

int64_t exponent_operand(const Decimal& exponent) {
    const Decimal whole = exponent.trimmed();
    if (whole.scale > 0) throw_value_error("exponent cannot have a fractional part");
    if (!whole.digits.fits_slong_p()) throw_value_error("exponent is too large");
    return whole.digits.get_si();
}

class NumberState : public NativeState {
public:
    bool is_true() override {
        const Value& text = object().slots()[0].deref();
        return text.is_string() &&
               text.as_string().view().find_first_of("123456789") != std::string_view::npos;
    }

    std::optional<int> compare(Object& other) override {
        if (&other.cls() != &object().cls()) return std::nullopt;
        return bcmath::compare(decimal_of(object()), decimal_of(other));
    }

    std::optional<int> compare_with_plain(const Value& other, bool is_left) override {
        constexpr int kUnordered = 1;
        const std::optional<Decimal> number = accepts(other) ? convert(other) : std::nullopt;
        if (!number) return kUnordered;
        const int order = bcmath::compare(decimal_of(object()), *number);
        return is_left ? order : -order;
    }

    std::optional<Value> calculate(const Value& left, std::string_view symbol, const Value& right) override {
        if (!accepts(left) || !accepts(right)) return std::nullopt;
        const Decimal first = require(left, "Left");
        const Decimal second = require(right, "Right");
        if (symbol == "+") return make_number(add(first, second));
        if (symbol == "-") return make_number(subtract(first, second));
        if (symbol == "*") return make_number(multiply(first, second));
        if (symbol == "%") return make_number(remainder(first, second));
        if (symbol == "/") return quotient_of(first, second, std::nullopt);
        return power_of(first, exponent_operand(second), std::nullopt);
    }

private:
    bool accepts(const Value& value) const {
        if (value.is_object()) return &value.as_object().cls() == &object().cls();
        if (value.is_float()) return float_fits_int(value.as_float());
        return value.is_int() || value.is_string() || value.is_bool();
    }

    // Nothing for a string that is not a number.
    static std::optional<Decimal> convert(const Value& value) {
        if (value.is_object()) return decimal_of(value.as_object());
        if (value.is_string()) return Decimal::parse(value.as_string());
        return Decimal{value.is_float() ? float_to_int_checked(value.as_float()) : to_int(value)};
    }

    static Decimal require(const Value& value, std::string_view side) {
        std::optional<Decimal> number = convert(value);
        if (!number) throw_value_error("{} string operand cannot be converted to BcMath\\Number", side);
        return std::move(*number);
    }
};

constexpr Builtin kNumberMethods[] = {
    builtin<construct>("__construct(string|int $num)"),
    builtin<operate<add>>(R"(add(BcMath\Number|string|int $num, ?int $scale = null): BcMath\Number)"),
    builtin<operate<subtract>>(R"(sub(BcMath\Number|string|int $num, ?int $scale = null): BcMath\Number)"),
    builtin<operate<multiply>>(R"(mul(BcMath\Number|string|int $num, ?int $scale = null): BcMath\Number)"),
    builtin<quotient>(R"(div(BcMath\Number|string|int $num, ?int $scale = null): BcMath\Number)"),
    builtin<operate<remainder>>(R"(mod(BcMath\Number|string|int $num, ?int $scale = null): BcMath\Number)"),
    builtin<quotient_and_remainder>(R"(divmod(BcMath\Number|string|int $num, ?int $scale = null): array)"),
    builtin<raise_modulo>(R"(powmod(BcMath\Number|string|int $exponent, BcMath\Number|string|int $modulus, )"
                          R"(?int $scale = null): BcMath\Number)"),
    builtin<raise_to>(R"(pow(BcMath\Number|string|int $exponent, ?int $scale = null): BcMath\Number)"),
    builtin<root>(R"(sqrt(?int $scale = null): BcMath\Number)"),
    builtin<whole_number<Rounding::NegativeInfinity>>(R"(floor(): BcMath\Number)"),
    builtin<whole_number<Rounding::PositiveInfinity>>(R"(ceil(): BcMath\Number)"),
    builtin<round_number>(
        R"(round(int $precision = 0, RoundingMode $mode = RoundingMode::HalfAwayFromZero): BcMath\Number)"),
    builtin<compare_with>(R"(compare(BcMath\Number|string|int $num, ?int $scale = null): int)"),
    builtin<number_text>("__toString(): string"),
    builtin<serialize>("__serialize(): array"),
    builtin<unserialize>("__unserialize(array $data): void"),
};

constexpr BuiltinClass kNumberClasses[] = {{
    .header = R"(final class BcMath\Number implements Stringable)",
    .members = "public readonly string $value; public readonly int $scale;",
    .methods = kNumberMethods,
    .native = &kLayoutOf<NumberState>,
    .flags = BuiltinClass::kForbidsDynamicProperties,
}};

} // namespace

void add_number_class(Library& library) {
    library.add(kNumberClasses);
}

} // namespace calf::bcmath
