#pragma once

#include "embed/zend/box.h"
#include "runtime/values/object.h"

// Between the engine's values and the contents of zvals, boxed or loose.
namespace calf::zend {

// Stores over contents that need no release. Only a box shares a string: a loose zval could be a bitwise copy
// that owns nothing, so nothing may be separated through it later.
void fill_face(zval& face, Value value, bool is_box);
Value read_face(zval& face, WriteBack extent = WriteBack::All);
void destroy_contents(zval& face);

// As fill_face() and read_face(), for a zval that an extension passed. The value is ready for PHP code.
void set_value(zval* z, Value value);
Value value_of(const zval* z, WriteBack extent = WriteBack::All);
// As set_value(), after releasing what `z` holds.
void replace_value(zval* z, Value value);

// The string whose bytes the face points at, if the engine made it.
String* engine_string_in(const zval& face);
// Whether they are the same cell, or the same bits.
bool is_same_value(const Value& left, const Value& right);
// The same, or equal strings: Z_STRVAL() copies a shared string even to read it.
bool is_unchanged(const Value& now, const Value& before);
// Null unless `z` holds an object.
Object* object_in(const zval* z);

} // namespace calf::zend
