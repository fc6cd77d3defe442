#pragma once

#include <optional>

#include "embed/zend/table.h"

// Between the keys of C code and those of an Array.
//
// To C a name is any bytes, of which the last is usually a NUL. An Array's key leaves that NUL out. Any other
// last byte stays, and in an extension's own table a suffix then tells "ab" with a size of 2 from "ab"
// with 3.
namespace calf::zend {

// An ArrayKey that owns its name.
class Key {
public:
    explicit Key(ArrayKey key) : held_(key.to_value()) {}

    // Nothing if there is no next index.
    static std::optional<Key> in(const Table& table, calf_zend_key key);
    // What a key of `source` is in `target`.
    static Key carried(ArrayKey key, const Table& source, const Table& target);

    operator ArrayKey() const { return key_in(held_); }

private:
    Value held_;
};

// The arKey points into the table, ends in a NUL, and lasts as long as the element. A name's `h` is left 0.
zend_hash_key describe_key(const Table& table, ArrayKey key);
// The bytes of a name, without a closing NUL.
std::string_view text_of_key(const zend_hash_key& key);

} // namespace calf::zend
