// The zend_hash functions.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cstdarg>
#include <optional>
#include <utility>
#include <vector>

#include "embed/zend/call.h"
#include "embed/zend/faces.h"
#include "embed/zend/keys.h"
#include "embed/zend/table.h"

using namespace calf;
using namespace calf::zend;

namespace {

zend_hash_key describe_with_hash(const Table& table, ArrayKey key) {
    zend_hash_key described = describe_key(table, key);
    if (key.is_string()) described.h = zend_get_hash_value(described.arKey, described.nKeyLength);
    return described;
}

// The table's internal pointer, or a HashPosition. That holds a bookmark, or null at the end.
class Cursor {
public:
    Cursor(const HashTable* table, HashPosition* external)
        : table_(Table::open(*table)), external_(external) {}

    Table& table() const { return table_; }
    uint32_t position() const {
        const Array& keys = table_.keys();
        if (external_ == nullptr) return keys.skip_holes(table_.position);
        return keys.skip_holes(table_.bookmarks.find(keys, reinterpret_cast<uintptr_t>(*external_)));
    }
    bool is_valid() const { return position() < table_.keys().end_position(); }
    ArrayKey key() const { return table_.keys().key_at(position()); }

    void seek(uint32_t at) const {
        if (external_ == nullptr) {
            table_.position = at;
            return;
        }
        const Array& keys = table_.keys();
        at = keys.skip_holes(at);
        *external_ = at < keys.end_position()
                         ? reinterpret_cast<HashPosition>(table_.bookmarks.mark(keys, at))
                         : nullptr;
    }

private:
    Table& table_;
    HashPosition* external_;
};

// The element that a walk has reached, and what is to become of it.
struct Visit {
    ArrayKey key = 0;
    void* data = nullptr;
    int verdict = ZEND_HASH_APPLY_KEEP;
};

// A visit may add and remove elements, which moves the others. So the walk keeps its place by their keys.
void walk(HashTable* table, bool is_backward, Visit& visit, Action visit_element) {
    const auto keys = [table]() -> const Array& { return Table::open(*table).keys(); };
    const auto after = [&](uint32_t at) {
        return is_backward ? keys().previous_position(std::min(at, keys().end_position()))
                           : keys().skip_holes(at + 1);
    };
    const auto key_at = [&](uint32_t at) {
        return at < keys().end_position() ? std::optional(Key(keys().key_at(at))) : std::nullopt;
    };
    uint32_t at = is_backward ? after(keys().end_position()) : keys().first_position();
    while (const std::optional<Key> key = key_at(at)) {
        std::optional<Key> next = key_at(after(at));
        visit = {*key, Table::of(*table).find(*key)};
        visit_element();
        if (const std::optional<uint32_t> now = position_of_key(keys(), *key)) {
            at = *now;
            next = key_at(after(at));
            if ((visit.verdict & ZEND_HASH_APPLY_REMOVE) != 0) Table::of(*table).erase(*key);
        }
        update_counters(*table);
        if ((visit.verdict & ZEND_HASH_APPLY_STOP) != 0) return;
        const std::optional<uint32_t> next_position = next ? position_of_key(keys(), *next) : std::nullopt;
        at = next_position ? *next_position : after(at);
    }
}

int give(void* data, void* result) {
    if (data != nullptr && result != nullptr) *static_cast<void**>(result) = data;
    return data != nullptr ? SUCCESS : FAILURE;
}

} // namespace

int calf_zend_hash_init(HashTable* table, dtor_func_t destructor, int persistent) {
    *table = {
        .pDestructor = destructor, .persistent = persistent != 0, .calf_table = new Table(Array::make())};
    Table::of(*table).is_extensions_own = true;
    return SUCCESS;
}

int array_init(zval* z) {
    set_value(z, Array::make());
    return SUCCESS;
}

int calf_zend_hash_find(const HashTable* table, calf_zend_key key, void** data) {
    if (table->calf_search != nullptr) {
        const bool is_name = key.name != nullptr && key.name[key.number] == '\0';
        return give(is_name ? table->calf_search(table, key.name, key.number) : nullptr, data);
    }
    Table& opened = Table::open(*table);
    const Key wanted = *Key::in(opened, key);
    if (data == nullptr) return opened.keys().contains(wanted) ? SUCCESS : FAILURE;
    return give(opened.find(wanted), data);
}

int calf_zend_hash_put(HashTable* table, calf_zend_key key, const void* data, uint size, void* stored,
                       int replaces) {
    Table& opened = Table::open(*table);
    const std::optional<Key> target = Key::in(opened, key);
    if (!target || (replaces == 0 && opened.keys().contains(*target))) return FAILURE;
    void* copy = opened.put(*target, data, size);
    update_counters(*table);
    return give(copy, stored);
}

int calf_zend_add(zval* array, calf_zend_key key, zval value) {
    Value element = read_face(value);
    destroy_contents(value);
    HashTable& table = *Z_ARRVAL_P(array);
    const std::optional<Key> target = Key::in(Table::open(table), key);
    if (!target) return FAILURE;
    Table::of(table).put(*target, std::move(element));
    update_counters(table);
    return SUCCESS;
}

int calf_zend_hash_del(HashTable* table, calf_zend_key key) {
    Table& opened = Table::open(*table);
    const Key target = *Key::in(opened, key);
    if (!opened.keys().contains(target)) return FAILURE;
    opened.erase(target);
    update_counters(*table);
    return SUCCESS;
}

int zend_hash_num_elements(const HashTable* table) {
    return static_cast<int>(Table::open(*table).keys().size());
}

void zend_hash_clean(HashTable* table) {
    if (Table::open(*table).object) {
        return zend_hash_apply(table, [](void* /*data*/) { return ZEND_HASH_APPLY_REMOVE; });
    }
    Table::of(*table).clear();
    update_counters(*table);
}

void zend_hash_destroy(HashTable* table) {
    if (table->calf_table == nullptr) return;
    Table::open(*table).destroy();
    table->calf_table = nullptr;
    table->nNumOfElements = 0;
}

void zend_hash_internal_pointer_reset_ex(HashTable* table, HashPosition* position) {
    Cursor(table, position).seek(0);
}

void zend_hash_internal_pointer_end_ex(HashTable* table, HashPosition* position) {
    const Cursor cursor(table, position);
    const Array& keys = cursor.table().keys();
    cursor.seek(keys.previous_position(keys.end_position()));
}

int zend_hash_move_forward_ex(HashTable* table, HashPosition* position) {
    const Cursor cursor(table, position);
    if (!cursor.is_valid()) return FAILURE;
    cursor.seek(cursor.position() + 1);
    return SUCCESS;
}

int zend_hash_move_backwards_ex(HashTable* table, HashPosition* position) {
    const Cursor cursor(table, position);
    if (!cursor.is_valid()) return FAILURE;
    cursor.seek(cursor.table().keys().previous_position(cursor.position()));
    return SUCCESS;
}

int zend_hash_get_current_data_ex(HashTable* table, void** data, HashPosition* position) {
    const Cursor cursor(table, position);
    return cursor.is_valid() ? give(cursor.table().find(cursor.key()), data) : FAILURE;
}

int zend_hash_get_current_key_ex(const HashTable* table, char** name, uint* size, ulong* index,
                                 zend_bool duplicate, HashPosition* position) {
    const Cursor cursor(table, position);
    if (!cursor.is_valid()) return HASH_KEY_NON_EXISTENT;
    const zend_hash_key key = describe_key(cursor.table(), cursor.key());
    if (key.arKey == nullptr) {
        if (index != nullptr) *index = key.h;
        return HASH_KEY_IS_LONG;
    }
    if (name != nullptr)
        *name = duplicate != 0 ? estrndup(key.arKey, text_of_key(key).size()) : const_cast<char*>(key.arKey);
    if (size != nullptr) *size = key.nKeyLength;
    return HASH_KEY_IS_STRING;
}

void zend_hash_get_current_key_zval_ex(const HashTable* table, zval* key, HashPosition* position) {
    const Cursor cursor(table, position);
    if (!cursor.is_valid()) return set_value(key, Value());
    const zend_hash_key found = describe_key(cursor.table(), cursor.key());
    set_value(key, found.arKey != nullptr ? Value(text_of_key(found)) : cursor.key().to_value());
}

void zend_hash_apply(HashTable* table, apply_func_t apply) {
    Visit visit;
    walk(table, false, visit, [&] { visit.verdict = apply(visit.data); });
}

void zend_hash_reverse_apply(HashTable* table, apply_func_t apply) {
    Visit visit;
    walk(table, true, visit, [&] { visit.verdict = apply(visit.data); });
}

void zend_hash_apply_with_argument(HashTable* table, apply_func_arg_t apply, void* argument) {
    Visit visit;
    walk(table, false, visit, [&] { visit.verdict = apply(visit.data, argument); });
}

void zend_hash_apply_with_arguments(HashTable* table, apply_func_args_t apply, int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    Visit visit;
    walk(table, false, visit, [&] {
        zend_hash_key key = describe_with_hash(Table::of(*table), visit.key);
        va_list unread;
        va_copy(unread, arguments);
        visit.verdict = apply(visit.data, count, unread, &key);
        va_end(unread);
    });
    va_end(arguments);
}

void zend_hash_merge(HashTable* target, HashTable* source, copy_ctor_func_t copy, void* /*unused*/, uint size,
                     int overwrites) {
    // A class's default_properties is never initialized.
    if (source->calf_table == nullptr && source->calf_search == nullptr) return;
    Visit visit;
    walk(source, false, visit, [&] {
        Table& opened = Table::open(*target);
        const Key key = Key::carried(visit.key, Table::of(*source), opened);
        if (overwrites == 0 && opened.keys().contains(key)) return;
        void* stored = opened.put(key, visit.data, size);
        update_counters(*target);
        if (copy != nullptr) copy(stored);
    });
}

int zend_hash_sort(HashTable* table, sort_func_t sort, compare_func_t compare, int renumbers) {
    struct Element : Bucket {
        Value key;
    };
    std::vector<Element> elements;
    Visit visit;
    walk(table, false, visit, [&] {
        const zend_hash_key key = describe_with_hash(Table::of(*table), visit.key);
        elements.push_back({{key.h, key.nKeyLength, visit.data, key.arKey}, visit.key.to_value()});
    });
    std::vector<Bucket*> sorted;
    for (Element& element : elements) {
        sorted.push_back(&element);
    }
    if (!sorted.empty()) sort(sorted.data(), sorted.size(), sizeof(Bucket*), compare);

    Table& opened = Table::open(*table);
    const ArrayRef order = Array::make(sorted.size());
    for (const Bucket* bucket : sorted) {
        const Value& key = static_cast<const Element*>(bucket)->key;
        if (opened.keys().contains(key_in(key))) order->append(key);
    }
    if (order->size() != opened.keys().size()) return FAILURE; // The comparison added elements.
    opened.reorder(*order, renumbers != 0);
    update_counters(*table);
    return SUCCESS;
}

// An extension may show or store this, so it is not the engine's hash, which differs in each process.
ulong zend_get_hash_value(const char* name, uint size) {
    const std::string_view text = text_of_key({name, size, 0});
    return std::max<uint32_t>(XXH3_64bits(text.data(), text.size()), 1);
}
