#pragma once

#include <cstddef>
#include <cstdint>

#include "include/zend/php.h"
#include "runtime/values/value.h"

namespace calf::zend {

class Table;

// How much of a table is written back to its array when the engine is to see that.
enum class WriteBack : uint8_t {
    // The cells that were reached lately, so that a loop with a callback for each element stays linear.
    Recent,
    All,
    // The boxes that are still merely shared go into the array too. Before the call's end most are shared
    // only with an argument, and a plain value serves the array better.
    Final,
};

// What an extension sees of a Reference. It follows the Reference in the same block, and a zval* points at
// it.
//
//   [ Reference: count, flags, value ][ Box: face, ... ]
//                                       ^ zval*
//
// The face holds the value as PHP 5 lays it out, and owns its string, table or object. The count and the
// flags are the Reference's: see the state table in docs/extensions.md.
//
// A box is private until the engine holds it too, and only its face has a value. A published box is open
// while C code may change the face. Every open box is closed, by giving the Reference the face's value,
// before any PHP code runs; the Z_* macros open it again.
class Box {
public:
    // Gives the engine's references room for a face. False if it is too late, since some exist.
    static bool make_room();
    // When no C code will run any more: takes every face away. Returns how many private boxes were left.
    static size_t remove_all_faces();

    // Private, with one count.
    static Box& make(Value value);
    // Published.
    static Box& of(Reference& reference);
    // Null for a loose zval, or any other address.
    static Box* at(const void* address);
    // Null if no reference with a face has this id now.
    static Box* with_id(uint32_t id);

    Reference& reference() const { return reinterpret_cast<Reference*>(const_cast<Box*>(this))[-1]; }
    uint32_t id() const { return reference().value.aux; }
    zval* face() { return &face_; }

    // As PHP 5 would count: without what a Link adds.
    uint32_t count() const { return reference().refcount - hidden_counts_; }
    void set_count(uint32_t count);
    void drop_count();
    bool is_reference() const;
    void set_is_reference(bool is_reference);

    // Publishes it, and adds a count.
    Value share_with_engine();
    void open();
    void close(WriteBack extent);
    // When the call that first opened it ends.
    void end_call();

    // Before C code gets the address of the face's string.
    void unshare_text();

private:
    friend class Link;

    Box() = default;

    static Box& add_face(Reference& reference);
    static void release_face(Reference& reference) noexcept;
    bool is_typed() const { return reference().is_typed() && !reference().is_copy_on_write(); }
    void set_copy_on_write(bool is_copy_on_write);
    void publish();
    void close_if_sole();
    void show(Value value);
    void store_in_typed(Value value);
    zval take_contents();

    zval face_{.calf_loose_count = 1};
    // While closed: what the engine was given, to tell whether it has changed. Undef if the face is outdated.
    Value given_ = Value::undef();
    Table* closed_table_ = nullptr;
    StringRef first_text_; // A string that the face has left, and to which C code may still point.
    uint32_t hidden_counts_ = 0;
    bool is_published_ = false;
    bool is_open_ = false;
    bool is_seen_ = false; // By a call that has not ended.
    bool has_lent_text_ = false;
};

// Ties a box that an engine slot holds to the zval* that stands for that slot in C. PHP 5 has one count where
// the slot, the zval* and the link have three, so two are hidden. C code can then release or replace its
// zval* at any time without leaving the slot dangling.
class Link {
public:
    // Returns the box, with the zval*'s count.
    zval* share(Reference& reference);
    // For a box on which the zval* has a count already. Returns the slot's.
    Value tie(Box& box);
    void cut();

    bool leads_to(const Box* box) const { return box != nullptr && reference_.get() == &box->reference(); }

private:
    static constexpr uint32_t kHiddenCounts = 2;

    Ref<Reference> reference_;
};

// Closes every open box, and writes the changes in property tables to their objects.
void publish_changes();

} // namespace calf::zend
