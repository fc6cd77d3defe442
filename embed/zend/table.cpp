#include "embed/zend/table.h"

#include <algorithm>
#include <cstring>
#include <unordered_set>
#include <utility>
#include <vector>

#include "embed/zend/call.h"
#include "embed/zend/faces.h"
#include "embed/zend/properties.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"

namespace calf::zend {
namespace {

// C code often stores into a cell just after a callback, which was after the cell's last write-back.
constexpr int kOlderCellsChecked = 8;

struct Tables {
    std::unordered_set<Table*> all;
    std::vector<Table*> reached_properties;
};

Tables& tables() {
    return runtime().state<Tables>();
}

// A box with one owner is a plain value, and gets a box of its own. But a cycle can run through it, which C
// code detects by meeting a HashTable again.
bool keeps_identity(const Reference& reference) {
    if (reference.is_shared()) return true;
    return reference.value.is_array() && !Call::current().sole_references_seen.insert(&reference).second;
}

} // namespace

Table::Table(ArrayRef array) : position(array->pointer()), array_(std::move(array)) {
    tables().all.insert(this);
}

Table::~Table() {
    tables().all.erase(this);
    if (awaits_write_back_) std::erase(tables().reached_properties, this);
}

Table& Table::of(const HashTable& table) {
    if (table.calf_table == nullptr) {
        fatal_error("An extension used a HashTable that {}",
                    table.calf_search != nullptr ? "can only be searched" : "is not initialized");
    }
    auto& found = static_cast<Table&>(*table.calf_table);
    found.destructor = table.pDestructor;
    return found;
}

Table& Table::open(const HashTable& table) {
    Table& found = of(table);
    if (found.closed_owner != nullptr) found.closed_owner->open();
    return found;
}

void Table::destroy_all() {
    while (!tables().all.empty()) {
        Table& table = **tables().all.begin();
        // The boxes in its cells are swept with the others, unless the engine holds them too.
        for (Cells* cells : {&table.cells_, &table.retired_}) {
            for (Cell& cell : *cells) {
                Box* box = Box::at(cell.pointer);
                if (cell.link.leads_to(box)) box->drop_count();
            }
        }
        table.destructor = nullptr;
        table.destroy();
    }
}

void Table::write_back_properties() {
    std::vector<Table*>& reached = tables().reached_properties;
    while (!reached.empty()) {
        Table& table = *reached.back();
        reached.pop_back();
        table.awaits_write_back_ = false;
        table.contents(WriteBack::Recent);
    }
}

void Table::clear() {
    check_native_stack();
    Cells cells;
    if (const ArrayRef index = index_) {
        for (const auto [key, address] : *index) {
            cells.splice(cells.end(), cells_, find_cell(key)->self);
        }
    }
    cells.splice(cells.end(), retired_);
    index_ = nullptr;
    position = 0;
    bookmarks = {};
    ArrayRef array = std::exchange(array_, Array::empty());
    destroy_cells(cells);
    release(std::move(array));
}

void Table::destroy() {
    clear();
    ObjectRef owner = std::move(object);
    delete this;
    if (owner) release(std::move(owner));
}

void Table::destroy_cells(Cells& cells) {
    for (Cell& cell : cells) {
        if (destructor != nullptr) destructor(cell.data());
        cell.link.cut();
        efree(cell.block);
    }
}

Table::Cell* Table::find_cell(ArrayKey key) const {
    const Value* address = index_ ? index_->find(key) : nullptr;
    return address != nullptr ? reinterpret_cast<Cell*>(address->as_int()) : nullptr;
}

Table::Cell& Table::add_cell(ArrayKey key) {
    if (!index_) index_ = Array::make();
    Value& address = index_->find_or_add(key);
    Cell& cell = cells_.emplace_back();
    address = reinterpret_cast<intptr_t>(&cell);
    cell.self = std::prev(cells_.end());
    cell.key = key.to_value();
    touch(cell);
    return cell;
}

void Table::touch(Cell& cell) {
    cells_.splice(cells_.end(), cells_, cell.self);
    cell.is_recent = true;
    if (object && !std::exchange(awaits_write_back_, true)) tables().reached_properties.push_back(this);
}

void Table::take_cell(ArrayKey key, Cells& taken) {
    const Cell* cell = find_cell(key);
    if (cell == nullptr) return;
    taken.splice(taken.end(), cells_, cell->self);
    index_->erase(key);
}

// An element of an array that has no other owner moves into its box, so that a write to it copies nothing.
Table::Cell& Table::box_element(ArrayKey key, const Value& element) {
    if (element.is_reference() && keeps_identity(element.as_reference())) {
        Cell& cell = add_cell(key);
        cell.pointer = cell.link.share(element.as_reference());
        return cell;
    }
    const bool moves = array_->is_exclusive() && !object && (element.is_string() || element.is_array());
    zval* z = Box::make(moves ? Value(std::move(const_cast<Value&>(element))) : element.deref()).face();
    Cell& cell = add_cell(key);
    cell.pointer = z;
    cell.is_unwritten = moves;
    return cell;
}

void* Table::find(ArrayKey key) {
    Cell* cell = find_cell(key);
    if (cell == nullptr) {
        const Value* element = array_->find(key);
        return element != nullptr ? box_element(key, *element).data() : nullptr;
    }
    touch(*cell);
    if (destructor == ZVAL_PTR_DTOR) calf_zend_open(cell->pointer);
    return cell->data();
}

// Null at the end.
Value Table::key_at_pointer() const {
    const uint32_t at = array_->skip_holes(position);
    return at < array_->end_position() ? array_->key_at(at).to_value() : Value();
}

void Table::move_pointer_to(const Value& key) {
    if (!key.is_null()) position = position_of_key(*array_, key_in(key)).value_or(position);
}

// Returns the old element.
Value Table::store(ArrayKey key, Value value) {
    if (array_->is_shared()) array_ = array_->successor();
    Array& array = *array_;
    array.note_stored(value);
    // Adding may close the holes. As in PHP 5, a pointer that is at the end comes to the new element.
    const uint32_t old_size = array.size();
    const Value current = key_at_pointer();
    Value old = std::exchange(array.find_or_add(key), std::move(value));
    if (array.size() != old_size) move_pointer_to(current.is_null() ? key.to_value() : current);
    return old;
}

void* Table::put(ArrayKey key, const void* data, size_t size) {
    void* pointer = nullptr;
    void* block = size == sizeof pointer ? nullptr : emalloc(size);
    std::memcpy(block != nullptr ? block : &pointer, data, size);
    Value old = store(key, nullptr);

    // An element keeps its cell, to which C code may point.
    Cells replaced;
    Cell* cell = find_cell(key);
    if (cell != nullptr) {
        replaced.push_back({cell->pointer, cell->block, {}, std::move(cell->link)});
        touch(*cell);
    } else {
        cell = &add_cell(key);
    }
    cell->pointer = pointer;
    cell->block = block;
    cell->is_unwritten = cell->was_put = true;
    destroy_cells(replaced);
    release(std::move(old));
    return cell->data();
}

void Table::put(ArrayKey key, Value value) {
    Cells replaced;
    take_cell(key, replaced);
    if (object) store_property(*object, key, value);
    Value old = store(key, std::move(value));
    destroy_cells(replaced);
    release(std::move(old));
}

void Table::stand_in(ArrayKey key, zval* z) {
    take_cell(key, retired_);
    add_cell(key).pointer = z;
}

void Table::erase(ArrayKey key) {
    const Value held_key = key.to_value();
    Cells erased;
    take_cell(key, erased);
    if (object) store_property(*object, key, Value::undef());
    Value old = store(key, nullptr);
    array_->erase(key);
    bookmarks.forget(key);
    destroy_cells(erased);
    release(std::move(old));
}

void Table::reorder(const Array& order, bool renumbers) {
    ArrayRef array = Array::make(order.size());
    ArrayRef index = Array::make();
    for (const auto [ordinal, old_key] : order) {
        const ArrayKey key = renumbers ? ordinal : key_in(old_key);
        array->set(key, *array_->find(key_in(old_key)));
        Cell* cell = find_cell(key_in(old_key));
        if (cell == nullptr) continue;
        cell->key = key.to_value();
        index->set(key, reinterpret_cast<intptr_t>(cell));
    }
    array_ = std::move(array);
    index_ = std::move(index);
    position = 0;
    if (renumbers) bookmarks = {};
}

void Table::share_boxes_of(Table& original) {
    for (const Cell& cell : original.cells_) {
        Box* box = Box::at(cell.pointer);
        if (box == nullptr || !cell.was_put || box->count() <= 1 || cell.link.leads_to(box)) continue;
        box->set_count(box->count() + 1);
        Cell& copy = add_cell(key_in(cell.key));
        copy.pointer = box;
        copy.was_put = true;
    }
}

// Whether the array needs the box itself, and not just its value.
bool Table::belongs_in_array(const Cell& cell, Box& box, WriteBack extent) const {
    if (box.count() <= 1) return false;
    const zval& face = *box.face();
    const bool closes_cycle = face.type == IS_ARRAY && of(*face.value.ht).is_writing_back_;
    return box.is_reference() || closes_cycle || (extent == WriteBack::Final && cell.was_put && !object);
}

void Table::write_back(Cell& cell, WriteBack extent) {
    cell.is_recent = false;
    auto* z = static_cast<zval*>(cell.pointer);
    Box* box = Box::at(z);
    if (z == nullptr || cell.link.leads_to(box)) return;
    cell.link.cut();

    const ArrayKey key = key_in(cell.key);
    const bool is_unwritten = std::exchange(cell.is_unwritten, false);
    Value value = box != nullptr && belongs_in_array(cell, *box, extent)
                      ? cell.link.tie(*box)
                      : read_face(*CALF_OPEN(*z), std::max(extent, WriteBack::All));
    if (!is_unwritten && is_unchanged(value, array_->find(key)->deref_if_sole())) return;
    if (object) store_property(*object, key, value);
    release_quietly(store(key, std::move(value)));
}

ArrayRef Table::contents(WriteBack extent) {
    check_native_stack();
    const bool was_writing_back = std::exchange(is_writing_back_, true);
    int older_cells = 0;
    for (auto cell = cells_.rbegin(); cell != cells_.rend(); ++cell) {
        if (extent == WriteBack::Recent && !cell->is_recent && ++older_cells > kOlderCellsChecked) break;
        write_back(*cell, extent);
    }
    is_writing_back_ = was_writing_back;
    return array_;
}

void Table::follow(ArrayRef array) {
    for (auto next = cells_.begin(); next != cells_.end();) {
        const ArrayKey key = key_in(next++->key);
        const Value* element = array->find(key);
        if (element == nullptr || !is_same_value(*element, *array_->find(key))) take_cell(key, retired_);
    }
    const Value current = key_at_pointer();
    ArrayRef old = std::exchange(array_, std::move(array));
    move_pointer_to(current);
    release_quietly(std::move(old));
}

HashTable* make_hash_table(ArrayRef array) {
    auto* table = static_cast<HashTable*>(emalloc(sizeof(HashTable)));
    *table = {.pDestructor = ZVAL_PTR_DTOR, .calf_table = new Table(std::move(array))};
    update_counters(*table);
    return table;
}

void update_counters(HashTable& table) {
    const Array& keys = Table::of(table).keys();
    table.nNumOfElements = keys.size();
    table.nNextFreeElement = std::max<int64_t>(keys.next_index(), 0);
}

} // namespace calf::zend
