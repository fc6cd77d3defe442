// SplObjectStorage.

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "library/spl/spl.h"
#include "library/spl/support.h"
#include "runtime/collector/private_arrays.h"
#include "runtime/operations/comparison.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {
namespace {

// An entry is the list [object, info].
const Value& object_in(const Value& entry) {
    return entry.as_array().value_at(0);
}

const Value& info_in(const Value& entry) {
    return entry.as_array().value_at(1);
}

// The methods of ArrayAccess declare no type, but check it all the same.
Object& object_argument(const Value& value) {
    if (!value.is_object())
        throw_argument_type_error(1, "must be of type object, {} given", value_name(value));
    return value.as_object();
}

ArrayKey as_key(const Value& hash) {
    return hash.is_int() ? ArrayKey(hash.as_int()) : ArrayKey::verbatim(hash.as_string());
}

// The entries are keyed by object id, or by what a subclass's getHash() says. The position of the iterator is
// their internal pointer. A loop that can run PHP code walks a snapshot of them.
class ObjectStorage : public ElementAccess<ObjectStorage>, public PrivateArrays {
public:
    ObjectStorage() = default;
    ObjectStorage(const ObjectStorage& original)
        : ElementAccess(original), entries_(original.entries_->copy()) {
        rewind();
    }

    void attach_object(Object& member, const Value& info) {
        const Value hash = hash_of(member);
        const Value* existing = entries_->find(as_key(hash));
        store(as_key(hash), existing != nullptr ? object_in(*existing) : Value(member), info);
    }

    void detach(Object& member) {
        erase(member);
        rewind();
    }

    bool contains(Object& member) { return find(member) != nullptr; }
    int64_t count(int64_t /*mode*/) const { return entries_->size(); }

    int64_t add_all(Object& other) {
        const ArrayRef added = other.native<ObjectStorage>().entries_;
        for (auto [key, entry] : *added) {
            attach_object(object_in(entry).as_object(), info_in(entry));
        }
        index_ = 0;
        return entries_->size();
    }

    int64_t remove_all(Object& other) {
        const ArrayRef removed = other.native<ObjectStorage>().entries_;
        for (auto [key, entry] : *removed) {
            erase(object_in(entry).as_object());
        }
        rewind();
        return entries_->size();
    }

    int64_t remove_all_except(Object& other) {
        const ArrayRef snapshot = entries_;
        for (auto [key, entry] : *snapshot) {
            Object& member = object_in(entry).as_object();
            if (!other.native<ObjectStorage>().contains(member)) erase(member);
        }
        rewind();
        return entries_->size();
    }

    // Any other offset goes to the method, which the TypeError names.
    static bool takes_directly(const Value& offset) { return offset.is_object(); }

    bool offset_exists(const Value& offset) { return contains(object_argument(offset)); }
    void offset_set(const Value& offset, const Value& info) { attach_object(object_argument(offset), info); }
    void offset_unset(const Value& offset) { detach(object_argument(offset)); }

    Value offset_get(const Value& offset) {
        const Value* entry = find(object_argument(offset));
        if (entry == nullptr) throw_new("UnexpectedValueException", "Object not found");
        return info_in(*entry).deref();
    }

    void rewind() {
        Array::separate(entries_).set_pointer(0);
        index_ = 0;
    }

    bool valid() const { return entries_->pointer() < entries_->end_position(); }
    int64_t key() const { return index_; }

    Value current() const {
        if (!valid()) throw_new("RuntimeException", "Called current() on invalid iterator");
        return object_in(current_entry());
    }

    void next() {
        if (valid()) {
            Array& entries = Array::separate(entries_);
            entries.set_pointer(entries.pointer() + 1);
        }
        ++index_;
    }

    void seek(int64_t ordinal) {
        if (ordinal < 0 || ordinal >= entries_->size()) {
            throw_new("OutOfBoundsException", fmt::format("Seek position {} is out of range", ordinal));
        }
        if (ordinal < index_) rewind();
        while (index_ < ordinal) {
            next();
        }
    }

    Value info() const { return valid() ? info_in(current_entry()).deref() : Value(); }

    void set_info(const Value& info) {
        if (valid()) store(entries_->key_at(entries_->pointer()), object_in(current_entry()), info);
    }

    ArrayRef describe() const {
        ArrayRef storage = Array::make(entries_->size());
        for (auto [key, entry] : *entries_) {
            ArrayRef pair = Array::make_hash(2);
            pair->set("obj", object_in(entry));
            pair->set("inf", info_in(entry));
            storage->append(std::move(pair));
        }
        return debug_info(object(), "SplObjectStorage", {{"storage", storage}});
    }

    StringRef serialize() const {
        const ArrayRef snapshot = entries_;
        Serializer out;
        out.write_raw("x:");
        out.write(snapshot->size());
        for (auto [key, entry] : *snapshot) {
            out.write(object_in(entry));
            out.write_raw(",");
            out.write(info_in(entry));
            out.write_raw(";");
        }
        out.write_raw("m:");
        out.write(members_of(object()));
        return out.take();
    }

    void unserialize(std::string_view text) {
        if (text.empty()) return;
        LegacyReader in(text);
        in.expect("x:");
        const int64_t count = in.read(Type::Int).as_int();
        if (count < 0) in.fail();
        for (int64_t done = 0; done < count; ++done) {
            const Value member = in.read_one_of("OCr").deref();
            const Value info = in.skip(",") ? in.read() : Value();
            if (!member.is_object()) in.fail();
            attach_object(member.as_object(), info);
            in.expect(";");
        }
        in.read_members(object());
        in.finish();
    }

    ArrayRef to_serialized_data() const {
        ArrayRef flat = Array::make(size_t{2} * entries_->size());
        for (auto [key, entry] : *entries_) {
            flat->append(object_in(entry));
            flat->append(info_in(entry));
        }
        return Array::list_of({flat, members_of(object())});
    }

    void from_serialized_data(const Array& data) {
        const Array& flat = serialized_field(data, 0, Type::Array).as_array();
        const Array& members = serialized_field(data, 1, Type::Array).as_array();
        if (flat.size() % 2 != 0) throw_new("Exception", "Odd number of elements");
        for (Array::Iterator next = flat.begin(); next != flat.end(); ++next) {
            const Value& member = (*next).value;
            if (!member.is_object()) throw_new("Exception", "Non-object key");
            attach_object(member.as_object(), (*++next).value.deref());
        }
        load_members(object(), members);
    }

    void visit_children(ChildVisitor& visitor) override {
        visitor.visit(entries_);
        if (!entries_) entries_ = Array::empty();
    }

    size_t count_private_arrays() const override {
        if (entries_->is_shared()) return 0;
        size_t count = 1;
        for (auto [key, entry] : *entries_) {
            if (!entry.as_cell().is_shared()) ++count;
        }
        return count;
    }

    Ref<ObjectIterator> iterate(bool by_reference) override {
        if (by_reference || overrides_iteration(object())) return nullptr;
        return make_cell<ForwardingIterator<ObjectStorage>>(*this);
    }

    std::optional<bool> has_element(const Value& offset, bool non_empty) override {
        if (non_empty || !takes_directly(offset) || !object().cls().is_builtin()) return std::nullopt;
        return contains(offset.as_object());
    }

    // Unlike detach(), this leaves the iterator where it is.
    bool unset_element(const Value& offset) override {
        if (!takes_directly(offset) || is_overridden(methods().offset_unset)) return false;
        erase(offset.as_object());
        return true;
    }

    std::optional<int> compare(Object& other) override {
        const auto* storage = dynamic_cast<const ObjectStorage*>(other.native_state());
        const int order = storage != nullptr ? compare_entries(entries_, storage->entries_) : 0;
        return order != 0 ? std::optional(order) : std::nullopt;
    }

private:
    // As arrays compare, by the info of each object.
    static int compare_entries(ArrayRef left, ArrayRef right) {
        if (left->size() != right->size()) return left->size() < right->size() ? -1 : 1;
        for (auto [key, entry] : *left) {
            const Value* twin = right->find(key);
            const int order = twin != nullptr ? calf::compare(info_in(entry), info_in(*twin)) : 1;
            if (order != 0) return order;
        }
        return 0;
    }

    // An int or a string.
    Value hash_of(Object& member) {
        if (get_hash_ == nullptr) get_hash_ = object().cls().find_method("gethash");
        if (!is_overridden(get_hash_)) return member.id();
        Value hash = bound_method(object(), *get_hash_)(member);
        if (!hash.is_string()) {
            throw_type_error("{}::getHash(): Return value must be of type string, {} returned",
                             object().cls().display_name(), value_name(hash));
        }
        return hash;
    }

    const Value* find(Object& member) {
        const Value hash = hash_of(member);
        return entries_->find(as_key(hash));
    }

    void erase(Object& member) {
        const Value hash = hash_of(member);
        Array::separate(entries_).erase(as_key(hash));
    }

    void store(ArrayKey key, const Value& member, const Value& info) {
        ArrayRef entry = Array::list_of({member, info});
        Array::separate(entries_).set(key, std::move(entry));
    }

    const Value& current_entry() const { return entries_->value_at(entries_->pointer()); }

    ArrayRef entries_ = Array::make_hash();
    int64_t index_ = 0;
    const Function* get_hash_ = nullptr;
};

constexpr Builtin kObjectStorageMethods[] = {
    builtin<&ObjectStorage::attach_object>(
        "tentative attach(object $object, mixed $info = null): void "
        "#[Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetSet() instead')]"),
    builtin<&ObjectStorage::detach>(
        "tentative detach(object $object): void "
        "#[Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetUnset() instead')]"),
    builtin<&ObjectStorage::contains>(
        "tentative contains(object $object): bool "
        "#[Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetExists() instead')]"),
    builtin<&ObjectStorage::add_all>("tentative addAll(SplObjectStorage $storage): int"),
    builtin<&ObjectStorage::remove_all>("tentative removeAll(SplObjectStorage $storage): int"),
    builtin<&ObjectStorage::remove_all_except>("tentative removeAllExcept(SplObjectStorage $storage): int"),
    builtin<&ObjectStorage::info>("tentative getInfo(): mixed"),
    builtin<&ObjectStorage::set_info>("tentative setInfo(mixed $info): void"),
    builtin<&ObjectStorage::count>("tentative count(int $mode = COUNT_NORMAL): int"),
    builtin<&ObjectStorage::rewind>("tentative rewind(): void"),
    builtin<&ObjectStorage::valid>("tentative valid(): bool"),
    builtin<&ObjectStorage::key>("tentative key(): int"),
    builtin<&ObjectStorage::current>("tentative current(): object"),
    builtin<&ObjectStorage::next>("tentative next(): void"),
    builtin<&ObjectStorage::seek>("seek(int $offset): void"),
    builtin<&ObjectStorage::unserialize>("tentative unserialize(string $data): void"),
    builtin<&ObjectStorage::serialize>("tentative serialize(): string"),
    builtin<&ObjectStorage::offset_exists>("tentative offsetExists($object): bool"),
    builtin<&ObjectStorage::offset_get>("tentative offsetGet($object): mixed"),
    builtin<&ObjectStorage::offset_set>("tentative offsetSet($object, mixed $info = null): void"),
    builtin<&ObjectStorage::offset_unset>("tentative offsetUnset($object): void"),
    builtin<spl_object_hash>("tentative getHash(object $object): string"),
    builtin<&ObjectStorage::to_serialized_data>("tentative __serialize(): array"),
    builtin<&ObjectStorage::from_serialized_data>("tentative __unserialize(array $data): void"),
    builtin<&ObjectStorage::describe>("tentative __debugInfo(): array"),
};

constexpr BuiltinClass kObjectStorageClasses[] = {
    {.header = "class SplObjectStorage implements Countable, SeekableIterator, Serializable, ArrayAccess",
     .methods = kObjectStorageMethods,
     .native = &kLayoutOf<ObjectStorage>},
};

} // namespace

void add_object_storage(Library& library) {
    library.add(kObjectStorageClasses);
}

} // namespace calf::spl
