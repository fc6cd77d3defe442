#include <gtest/gtest.h>

#include <cmath>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "library/standard/variables/serialization.h"
#include "runtime/classes/instances.h"
#include "runtime/collector/collector.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/comparison.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

constexpr unsigned kSeeds = 200;

// Makes nested values. With sharing, earlier objects and references appear again, and that makes cycles.
class ValueGenerator {
public:
    ValueGenerator(unsigned seed, bool shares) : random_(seed), shares_(shares) {}

    Value make(int depth) {
        switch (below(depth == 0 ? 4 : shares_ ? 8 : 5)) {
        case 0:
            return below(3) == 0 ? Value() : Value(below(2) == 0);
        case 1:
            return static_cast<int64_t>(random_()) >> below(64);
        case 2:
            return std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random_), int(below(200)) - 100);
        case 3:
            return make_text();
        case 4:
            return make_array(depth);
        case 5:
            return make_object(depth);
        case 6:
            return make_reference(depth);
        default:
            return shared_.empty() ? Value() : shared_[below(shared_.size())];
        }
    }

private:
    size_t below(size_t bound) { return random_() % bound; }

    // Of the bytes that mean something in the format.
    std::string make_text() {
        constexpr std::string_view kBytes("R:12;\"{}\\\0\xff", 11);
        std::string text(below(8), ' ');
        for (char& byte : text) {
            byte = kBytes[below(kBytes.size())];
        }
        return text;
    }

    Value make_array(int depth) {
        ArrayRef array = Array::make();
        for (size_t left = below(5); left != 0; --left) {
            below(2) == 0 ? array->append(make(depth - 1)) : array->set(make_text(), make(depth - 1));
        }
        return array;
    }

    Value make_object(int depth) {
        const ObjectRef object = make_std_object();
        shared_.emplace_back(object);
        object->dynamic_properties = Array::make_hash();
        for (size_t left = below(4); left != 0; --left) {
            object->dynamic_properties->set("p" + make_text(), make(depth - 1));
        }
        return object;
    }

    Value make_reference(int depth) {
        const Ref<Reference> reference = Reference::make({});
        shared_.emplace_back(reference);
        reference->value = make_array(depth);
        return reference;
    }

    std::mt19937_64 random_;
    bool shares_;
    std::vector<Value> shared_;
};

std::string serialized(const Value& value) {
    Serializer serializer;
    serializer.write(value);
    return std::string(serializer.take()->view());
}

Value unserialized(std::string_view text) {
    Unserializer unserializer(text);
    const std::optional<Value> value = unserializer.read();
    EXPECT_TRUE(value.has_value()) << text;
    EXPECT_EQ(unserializer.rest(), "");
    unserializer.finish();
    return value.value_or(Value());
}

Value make_graph(unsigned seed) {
    ValueGenerator generator(seed, true);
    return Array::list_of({generator.make(5), generator.make(5), generator.make(5)});
}

using SerializationTest = RuntimeTest;
using CollectorTest = RuntimeTest;

TEST_F(SerializationTest, PlainDataComesBackIdentical) {
    for (unsigned seed = 0; seed < kSeeds; ++seed) {
        const Value original = ValueGenerator(seed, false).make(4);
        EXPECT_TRUE(strictly_equal(unserialized(serialized(original)), original)) << "seed " << seed;
    }
}

TEST_F(SerializationTest, GraphsComeBackWithTheSameSharing) {
    for (unsigned seed = 0; seed < kSeeds; ++seed) {
        const std::string text = serialized(make_graph(seed));
        const Value copy = unserialized(text);
        EXPECT_EQ(serialized(copy), text) << "seed " << seed;
    }
}

TEST_F(CollectorTest, FreesAllGarbageAndNothingElse) {
    make_std_object(); // Links the class, which stays.
    for (unsigned seed = 0; seed < kSeeds; ++seed) {
        const Value kept = make_graph(seed);
        collect_cycles();
        const std::string text = serialized(kept);
        const size_t used = heap().used();

        make_graph(seed + kSeeds);
        collect_cycles();
        EXPECT_EQ(heap().used(), used) << "seed " << seed;
        EXPECT_EQ(serialized(kept), text) << "seed " << seed;
    }
}

TEST(Collector, FreesARingDeeperThanTheStack) {
    EXPECT_EQ(run_php(R"(
        class Link { public $next; }
        $first = $last = new Link;
        for ($count = 1; $count < 300000; $count++) $last = $last->next = new Link;
        $last->next = $first;
        unset($first, $last);
        echo gc_collect_cycles();
    )"),
              "300000");
}

} // namespace
} // namespace calf
