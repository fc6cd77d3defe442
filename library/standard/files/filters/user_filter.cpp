#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "library/standard/files/arguments.h"
#include "library/standard/files/files.h"
#include "library/standard/files/filters/built_in.h"
#include "library/standard/files/scripted.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/properties.h"
#include "runtime/model/upcalls.h"

// Filters that are a user's objects, and the buckets that they work on.
namespace calf::files {
namespace {

class BucketResource final : public ListedResource {
public:
    static constexpr std::string_view kKind = "userfilter.bucket";

    explicit BucketResource(StringRef contents) : bytes(std::move(contents)) {}

    bool is_closed() const override { return false; }
    std::string_view kind() const override { return kKind; }

    StringRef bytes;
    bool was_attached = false;
};

class Brigade final : public ListedResource {
public:
    static constexpr std::string_view kKind = "userfilter.bucket brigade";

    explicit Brigade(Buckets buckets = {}) {
        for (StringRef& bytes : buckets) {
            members_.push_back({std::move(bytes)});
        }
    }

    bool is_closed() const override { return false; }
    std::string_view kind() const override { return kKind; }
    bool is_empty() const { return members_.empty(); }

    StringRef take_first() {
        StringRef bytes = std::move(members_.front().bytes);
        members_.pop_front();
        return bytes;
    }

    // A bucket that is here already moves.
    void attach(BucketResource& bucket, bool is_last) {
        if (std::exchange(bucket.was_attached, true)) {
            std::erase_if(members_, [&](const Member& member) { return member.resource_id == bucket.id; });
        }
        members_.insert(is_last ? members_.end() : members_.begin(), {bucket.bytes, bucket.id});
    }

private:
    struct Member {
        StringRef bytes;
        int64_t resource_id = 0;
    };

    std::deque<Member, HeapAllocator<Member>> members_;
};

// As the object's own methods would.
void set_own_property(Object& object, std::string_view name, Value value) {
    write_property(object, *String::make(name), std::move(value), &object.cls(), false);
}

class UserFilter final : public Filter {
public:
    explicit UserFilter(ObjectRef object) : object_(std::move(object)) {}

    FilterStatus run(FilterPass& pass) override {
        if (!object_ || !may_run_script()) return FilterStatus::Failed;
        const ObjectRef object = object_; // The filter may remove itself.
        const StreamLoan loan(*object, pass.stream);
        const Ref<Brigade> input = make_cell<Brigade>(std::move(pass.input));
        const Ref<Brigade> output = make_cell<Brigade>();
        const Ref<Reference> consumed = Reference::make(pass.counts_consumed ? Value(0) : Value());

        std::array<Value, 4> arguments = {*input, *output, *consumed, pass.flush == FilterFlush::Closing};
        const int64_t status = call_filter(*object, arguments, *input);
        if (pass.counts_consumed) pass.consumed = std::max<int64_t>(to_int(consumed->value), 0);
        if (status == static_cast<int64_t>(FilterStatus::Failed)) return FilterStatus::Failed;
        if (status != static_cast<int64_t>(FilterStatus::PassOn)) return FilterStatus::FeedMe;
        while (!output->is_empty()) {
            pass.output.push_back(output->take_first());
        }
        return FilterStatus::PassOn;
    }

    void finish() override {
        if (const ObjectRef object = std::move(object_)) call_if_present(*object, "onClose");
    }

private:
    // The object has its stream only during a call, or else the stream would never die.
    class StreamLoan {
    public:
        StreamLoan(Object& object, Stream& lent)
            : object_(object),
              has_property_(
                  has_property(object, *String::make("stream"), &object.cls(), PropertyTest::Exists)) {
            if (has_property_) set_own_property(object, "stream", lent.as_value());
        }
        StreamLoan(const StreamLoan&) = delete;
        ~StreamLoan() {
            if (has_property_) run_despite_failure([&] { set_own_property(object_, "stream", {}); });
        }

    private:
        Object& object_;
        bool has_property_;
    };

    // The warning about what is left comes even after an exception.
    static int64_t call_filter(Object& object, std::span<Value> arguments, const Brigade& input) {
        int64_t status = 0;
        run_despite_failure([&] {
            const std::optional<Value> result = call_if_present(object, "filter", arguments);
            if (!result) {
                throw_error("Invalid callback {0}::filter, class {0} does not have a method \"filter\"",
                            object.cls().display_name());
            }
            status = to_int(*result);
        });
        if (!input.is_empty() && core().unwinding != Unwinding::Fatal) {
            stream_warning("Unprocessed filter buckets remaining on input brigade");
        }
        check_pending();
        return status;
    }

    ObjectRef object_;
};

ObjectRef make_bucket_object(const StringRef& bytes) {
    ObjectRef bucket = instantiate_builtin("StreamBucket");
    set_own_property(*bucket, "bucket", make_cell<BucketResource>(bytes));
    set_own_property(*bucket, "data", bytes);
    set_own_property(*bucket, "datalen", bytes->size());
    set_own_property(*bucket, "dataLength", bytes->size());
    return bucket;
}

Value take_bucket(const Value& resource) {
    auto& brigade = resource_argument<Brigade>(resource, 1);
    return brigade.is_empty() ? Value() : Value(make_bucket_object(brigade.take_first()));
}

ObjectRef new_bucket(Stream& /*stream*/, const String& bytes) {
    return make_bucket_object(bytes);
}

template <bool kIsLast>
void attach_bucket(const Value& resource, Object& object) {
    any_resource_argument(resource, 1);
    const Value handle = read_property(object, *String::make("bucket"), nullptr);
    auto& brigade = resource_argument<Brigade>(resource, 1);
    if (!handle.is_resource()) {
        throw_type_error("{}(): supplied argument is not a valid {} resource", running_function_name(),
                         BucketResource::kKind);
    }
    auto& bucket = resource_argument<BucketResource>(handle, 2);
    const Value data = read_property(object, *String::make("data"), nullptr);
    if (data.is_string()) bucket.bytes = data.as_string();
    brigade.attach(bucket, kIsLast);
}

int64_t refuse_to_filter(const Value& input, const Value& output, Reference& /*consumed*/,
                         bool /*is_closing*/) {
    any_resource_argument(input, 1);
    any_resource_argument(output, 2);
    return static_cast<int64_t>(FilterStatus::Failed);
}

bool accept_creation() {
    return true;
}

void ignore_closing() {}

constexpr Builtin kBucketFunctions[] = {
    builtin<take_bucket>("stream_bucket_make_writeable($brigade): ?StreamBucket"),
    builtin<attach_bucket<false>>("stream_bucket_prepend($brigade, StreamBucket $bucket): void"),
    builtin<attach_bucket<true>>("stream_bucket_append($brigade, StreamBucket $bucket): void"),
    builtin<new_bucket>("stream_bucket_new($stream, string $buffer): StreamBucket"),
};

constexpr Builtin kUserFilterMethods[] = {
    builtin<refuse_to_filter>("tentative filter($in, $out, &$consumed, bool $closing): int"),
    builtin<accept_creation>("tentative onCreate(): bool"),
    builtin<ignore_closing>("tentative onClose(): void"),
};

constexpr BuiltinClass kUserFilterClasses[] = {
    {.header = "class php_user_filter",
     .members = "public string $filtername = ''; public mixed $params = ''; public $stream = null;",
     .methods = kUserFilterMethods},
    {.header = "final class StreamBucket",
     .members = "public $bucket = null; public string $data; public int $datalen; public int $dataLength;"},
};

} // namespace

Ref<Filter> make_user_filter(std::string_view name, const String& class_name, const Value& parameters) {
    const Class* cls = load_class(class_name);
    if (!cls) {
        stream_warning(R"(User-filter "{}" requires class "{}", but that class is not defined)", name,
                       class_name);
        return nullptr;
    }
    // The caller's warnings come even after an exception.
    ObjectRef object;
    run_despite_failure([&] { object = instantiate(*cls); });
    if (!object) return nullptr;
    initialize_property(*object, "filtername", name);
    initialize_property(*object, "params", parameters.is_undef() ? Value() : parameters);
    const std::optional<Value> verdict = call_if_present(*object, "onCreate");
    if (verdict && verdict->is_false()) return nullptr;
    return make_cell<UserFilter>(std::move(object));
}

void add_user_filter_builtins(Library& library) {
    library.add(kArea, kBucketFunctions);
    library.add(kUserFilterClasses);
}

} // namespace calf::files
