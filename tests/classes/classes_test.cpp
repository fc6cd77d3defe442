#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "runtime/classes/class_table.h"
#include "runtime/classes/properties.h"
#include "runtime/classes/type_checks.h"
#include "runtime/classes/variance.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

struct LinkError {
    std::string_view code;
    std::string_view message;
};

// Each of these ends its script, so they cannot share a script test.
constexpr LinkError kLinkErrors[] = {
    {"class A {} class a {}", "Cannot redeclare class A (previously declared in test.php:1)"},
    {"final class A {} class B extends A {}", "Class B cannot extend final class A"},
    {"trait A {} class B extends A {}", "Class B cannot extend trait A"},
    {"class A {} class B implements A {}", "B cannot implement A - it is not an interface"},
    {"class A {} class B { use A; }", "Uncaught Error: B cannot use A - it is not a trait"},
    {"class A {} readonly class B extends A {}", "Readonly class B cannot extend non-readonly class A"},
    {"class A implements Countable {}", "Class A contains 1 abstract method and must therefore be declared"},
    {"class A implements Throwable {}", "Class A cannot implement interface Throwable, extend Exception"},
    {"class A implements Traversable {}", "Class A must implement interface Traversable as part of either"},
    {"class A implements UnitEnum {}", "Non-enum class A cannot implement interface UnitEnum"},
    {"class A { final function f() {} } class B extends A { function f() {} }",
     "Cannot override final method A::f()"},
    {"class A { function f() {} } class B extends A { static function f() {} }",
     "Cannot make non static method A::f() static in class B"},
    {"class A { protected function f() {} } class B extends A { private function f() {} }",
     "Access level to B::f() must be protected (as in class A) or weaker"},
    {"class A { function f(self $a, &...$b) {} } class B extends A { function f(int $a = 1) {} }",
     "Declaration of B::f(int $a = 1) must be compatible with A::f(A $a, &...$b)"},
    {"class A { function __construct() {} } interface I { function __construct(); }"
     "class B extends A implements I {} class C extends B { function __construct($a) {} }",
     "Declaration of C::__construct($a) must be compatible with I::__construct()"},
    {"class A { public int $x; } class B extends A { public ?int $x; }",
     "Type of B::$x must be int (as in class A)"},
    {"class A { static $x; } class B extends A { public $x; }",
     "Cannot redeclare static A::$x as non static B::$x"},
    {"class A { final const X = 1; } class B extends A { const X = 1; }",
     "B::X cannot override final constant A::X"},
    {"interface I { const X = 1; } interface J { const X = 1; } class A implements I, J {}",
     "Class A inherits both I::X and J::X, which is ambiguous"},
    {"trait T { function f() {} } trait U { function f() {} } class A { use T, U; }",
     "Trait method U::f has not been applied as A::f, because of collision with T::f"},
    {"trait T { public $x = 1; } class A { use T; public $x = 2; }",
     "A and T define the same property ($x) in the composition of A"},
    {"class A { const int X = 1; } class B extends A { const X = 1; }",
     "Type of B::X must be compatible with A::X of type int"},
    {"interface I { const X = 1; } class A implements I { private const X = 1; }",
     "Access level to A::X must be public (as in interface I)"},
    {"trait T { function f() {} } class A { use T { f as final; } } class B extends A { function f() {} }",
     "Cannot override final method A::f()"},
    {"class A { function f(): static {} } class B extends A { function f(): self {} }",
     "Declaration of B::f(): B must be compatible with A::f(): static"},
    {"new class implements Countable {};", "Class Countable@anonymous must implement 1 abstract method"},
    {"trait T { public $x; } enum E { use T; }", "Enum E cannot include properties"},
    {"spl_autoload_register(fn() => throw new Exception('no'));"
     "class A { function f(): X {} } class B extends A { function f(): Y {} }",
     "During inheritance of B, while autoloading Y: Uncaught Exception: no"},
};

TEST(Linker, RefusesBadDeclarations) {
    for (const auto& [code, message] : kLinkErrors) {
        const std::string output = run_php(code);
        EXPECT_NE(output.find(fmt::format("Fatal error: {}", message)), std::string::npos) << code << output;
    }
}

using ClassesTest = RuntimeTest;

TEST_F(ClassesTest, RedeclaredPropertyKeepsItsSlotUnlessPrivate) {
    run("class A { public $open; private $closed; } class B extends A { public $closed; public $open; }");
    const Class& parent = *find_class("a");
    const Class& child = *find_class("\\B");
    const auto slot = [&](std::string_view name, const Class* scope) {
        return find_accessible_property(child, *String::make(name), scope)->slot;
    };
    EXPECT_EQ(child.slot_properties.size(), 3U);
    EXPECT_EQ(slot("open", nullptr), 0U);
    EXPECT_EQ(slot("closed", &parent), 1U);
    EXPECT_EQ(slot("closed", nullptr), 2U);
}

TEST_F(ClassesTest, CoercionPrefersIntThenFloatThenStringThenBool) {
    const auto coerced_type = [](Value value, TypeMask mask) {
        return coerce_scalar(value, mask, false) ? value.type() : Type::Undef;
    };
    EXPECT_EQ(coerced_type("12", may_be::kInt | may_be::kFloat), Type::Int);
    EXPECT_EQ(coerced_type("12.0", may_be::kInt | may_be::kFloat), Type::Float);
    EXPECT_EQ(coerced_type(1e30, may_be::kInt | may_be::kString), Type::String);
    EXPECT_EQ(coerced_type("12 apples", may_be::kInt | may_be::kBool), Type::True);
    EXPECT_EQ(coerced_type(0, may_be::kFalse), Type::Undef);
    EXPECT_EQ(coerced_type(nullptr, may_be::kScalar), Type::Undef);
}

// A type as a union of intersections, each a bit set of unrelated interfaces.
using Alternatives = std::set<unsigned>;
constexpr unsigned kInterfaceCount = 4;
constexpr unsigned kCombinationCount = 1U << kInterfaceCount;

bool admits(const Alternatives& type, unsigned implemented) {
    return std::any_of(type.begin(), type.end(),
                       [=](unsigned needed) { return (needed & ~implemented) == 0; });
}

// No alternative includes another, which PHP would refuse as redundant.
Alternatives random_type(std::mt19937& random) {
    Alternatives type;
    for (int attempt = 0; attempt < 3; ++attempt) {
        const unsigned added = 1 + random() % (kCombinationCount - 1);
        const auto is_narrower = [=](unsigned other) { return (added & ~other) == 0; };
        if (!admits(type, added) && std::none_of(type.begin(), type.end(), is_narrower)) type.insert(added);
    }
    return type;
}

std::string spell(const Alternatives& type) {
    std::string text;
    for (const unsigned needed : type) {
        std::string intersection;
        for (unsigned bit = 0; bit < kInterfaceCount; ++bit) {
            if ((needed >> bit & 1) != 0)
                intersection += fmt::format("{}I{}", intersection.empty() ? "" : "&", bit);
        }
        const bool needs_parentheses = type.size() > 1 && (needed & (needed - 1)) != 0;
        text += (text.empty() ? "" : "|") + (needs_parentheses ? "(" + intersection + ")" : intersection);
    }
    return text;
}

bool is_subset(const Alternatives& sub, const Alternatives& super) {
    for (unsigned implemented = 0; implemented < kCombinationCount; ++implemented) {
        if (admits(sub, implemented) && !admits(super, implemented)) return false;
    }
    return true;
}

TEST_F(ClassesTest, ReturnTypeIsCompatibleExactlyWhenItAdmitsNoMoreObjects) {
    std::mt19937 random(7);
    std::vector<Alternatives> types;
    std::string methods;
    while (types.size() < 40) {
        methods += fmt::format("function m{}(): ", types.size());
        methods += spell(types.emplace_back(random_type(random))) + ";";
    }
    ASSERT_EQ(
        run("interface I0 {} interface I1 {} interface I2 {} interface I3 {} interface M {" + methods + "}"),
        "");

    const Class& cls = *find_class("M");
    for (size_t sub = 0; sub < types.size(); ++sub) {
        for (size_t super = 0; super < types.size(); ++super) {
            const Compatibility result = VarianceCheck(cls).compare(
                Signature{cls.methods[sub], &cls, &cls}, Signature{cls.methods[super], &cls, &cls});
            EXPECT_EQ(result == Compatibility::Compatible, is_subset(types[sub], types[super]))
                << spell(types[sub]) << " within " << spell(types[super]);
        }
    }
}

} // namespace
} // namespace calf
