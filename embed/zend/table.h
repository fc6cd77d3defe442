#pragma once

#include <cstdint>
#include <list>

#include "embed/zend/bookmarks.h"
#include "embed/zend/box.h"
#include "runtime/values/object.h"

struct calf_zend_table {};

namespace calf::zend {

// What stands behind a HashTable: one of the engine's arrays, and a cell for each element that C code has
// reached. The array gives the keys and their order. A cell is the data that C code points at, and while it
// exists it has the element's true value.
//
// Reading an element therefore copies no array, even a shared one. contents() writes back the cells that have
// changed. In an extension's own table every element has a cell, and the array holds only nulls.
class Table : public calf_zend_table {
public:
    explicit Table(ArrayRef array);
    Table(const Table&) = delete;

    static Table& of(const HashTable& table);
    // As of(), for an API function: opens the box that holds the table.
    static Table& open(const HashTable& table);
    // Frees those that an extension has left, without calling into it.
    static void destroy_all();
    static void write_back_properties();

    // Calls the destructor on every element.
    void clear();
    void destroy();

    const Array& keys() const { return *array_; }
    // The element's data, or null.
    void* find(ArrayKey key);
    // Copies the data, and returns where it is now.
    void* put(ArrayKey key, const void* data, size_t size);
    // Stores an element with no cell.
    void put(ArrayKey key, Value value);
    // For an element that has this box's value already. Takes over a count.
    void stand_in(ArrayKey key, zval* z);
    void erase(ArrayKey key);
    // `order` lists every key.
    void reorder(const Array& order, bool renumbers);

    // For a copy of `original`, which has only the values of the boxes that are merely shared there.
    void share_boxes_of(Table& original);

    // The array, with the cells written back.
    ArrayRef contents(WriteBack extent);
    // Takes a later state of the array. The cells of the elements that changed are retired.
    void follow(ArrayRef array);

    uint32_t position = 0; // The internal pointer.
    Bookmarks bookmarks;
    bool is_extensions_own = false; // From zend_hash_init().
    dtor_func_t destructor = nullptr;
    Box* closed_owner = nullptr;
    ObjectRef object;           // Whose properties these are, if any. Writes reach it too.
    uint64_t attempts_seen = 0; // When the properties were last read from it.

private:
    struct Cell {
        void* data() { return block != nullptr ? block : &pointer; }

        void* pointer = nullptr; // Data of a pointer's size, such as a zval*.
        void* block = nullptr;   // Data of any other size.
        Value key;
        Link link;
        bool is_recent = false;    // Reached since the last write-back.
        bool is_unwritten = false; // The array holds only a placeholder.
        bool was_put = false;      // C code gave the data, which is no box made for an element.
        std::list<Cell>::iterator self;
    };
    using Cells = std::list<Cell>;

    ~Table();

    Cell* find_cell(ArrayKey key) const;
    Cell& add_cell(ArrayKey key);
    Cell& box_element(ArrayKey key, const Value& element);
    void touch(Cell& cell);
    void take_cell(ArrayKey key, Cells& taken);
    void destroy_cells(Cells& cells);
    bool belongs_in_array(const Cell& cell, Box& box, WriteBack extent) const;
    void write_back(Cell& cell, WriteBack extent);
    Value store(ArrayKey key, Value value);
    Value key_at_pointer() const;
    void move_pointer_to(const Value& key);

    ArrayRef array_;
    ArrayRef index_; // The address of each cell, by key. Null until there is one.
    Cells cells_;    // The most lately reached is last.
    Cells retired_;  // No longer elements, but C code may point at them.
    bool awaits_write_back_ = false;
    bool is_writing_back_ = false;
};

// From emalloc(), for zvals.
HashTable* make_hash_table(ArrayRef array);
// Sets the fields that C code may read.
void update_counters(HashTable& table);

} // namespace calf::zend
