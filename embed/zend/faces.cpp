#include "embed/zend/faces.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "embed/zend/call.h"
#include "embed/zend/memory.h"
#include "embed/zend/objects.h"
#include "embed/zend/resources.h"
#include "embed/zend/table.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"

namespace calf::zend {
namespace {

void point_at_text(zval& face, const char* text, size_t length) {
    if (length > INT_MAX) fatal_error("A string of {} bytes is too long for an extension", length);
    face.type = IS_STRING;
    face.value.str = {const_cast<char*>(text), static_cast<int>(length)};
    face.calf_string = nullptr;
}

void fill_with_text(zval& face, StringRef text, bool is_box) {
    if (is_box) text = text->terminated();
    point_at_text(face, is_box ? text->data() : estrndup(text->data(), text->size()), text->size());
    if (is_box) face.calf_string = text.leak();
}

std::string_view text_in(const zval& face) {
    return {face.value.str.val, static_cast<size_t>(std::max(face.value.str.len, 0))};
}

// C code may have changed the bytes and the length.
StringRef read_text(const zval& face) {
    const std::string_view bytes = text_in(face);
    String* text = Box::at(&face) != nullptr ? engine_string_in(face) : nullptr;
    if (text == nullptr || bytes.size() > text->capacity()) return String::make(bytes);
    if (!text->is_shared()) text->set_size(bytes.size());
    return text->size() == bytes.size() ? StringRef(*text) : String::make(bytes);
}

} // namespace

void fill_face(zval& face, Value value, bool is_box) {
    switch (value.type()) {
    case Type::False:
    case Type::True:
        face.type = IS_BOOL;
        face.value.lval = value.is_true() ? 1 : 0;
        return;
    case Type::Int:
        face.type = IS_LONG;
        face.value.lval = value.as_int();
        return;
    case Type::Float:
        face.type = IS_DOUBLE;
        face.value.dval = value.as_float();
        return;
    case Type::String:
        return fill_with_text(face, value.take<String>(), is_box);
    case Type::Array:
        face.value.ht = make_hash_table(value.take<Array>());
        face.type = IS_ARRAY;
        return;
    case Type::Object:
        face.type = IS_OBJECT;
        face.value.obj = value_for(*value.take<Object>().leak());
        return;
    case Type::Resource:
        face.type = IS_RESOURCE;
        face.value.lval = hold_resource(value.as<Resource>());
        return;
    default:
        face.type = IS_NULL;
        face.value.lval = 0;
    }
}

Value read_face(zval& face, WriteBack extent) {
    switch (face.type) {
    case IS_BOOL:
        return face.value.lval != 0;
    case IS_LONG:
        return face.value.lval;
    case IS_DOUBLE:
        return face.value.dval;
    case IS_STRING:
        return read_text(face);
    case IS_ARRAY:
        return Table::of(*face.value.ht).contents(extent);
    case IS_OBJECT:
        return object_for(face.value.obj);
    case IS_RESOURCE:
        return resource_with_id(face.value.lval);
    default:
        return {};
    }
}

void destroy_contents(zval& face) {
    const zvalue_value value = face.value;
    switch (std::exchange(face.type, IS_NULL)) {
    case IS_STRING:
        return free_text(value.str.val);
    case IS_ARRAY:
        zend_hash_destroy(value.ht);
        return efree(value.ht);
    case IS_OBJECT:
        return zend_objects_store_del_ref_by_handle(value.obj.handle);
    case IS_RESOURCE:
        return release_resource(value.lval);
    default:
        return;
    }
}

void set_value(zval* z, Value value) {
    Box* box = Box::at(z);
    if (box != nullptr) box->open();
    fill_face(*z, std::move(value), box != nullptr);
}

Value value_of(const zval* z, WriteBack extent) {
    Value value = read_face(*CALF_OPEN(*const_cast<zval*>(z)), extent);
    publish_changes();
    return value;
}

void replace_value(zval* z, Value value) {
    zval old = *CALF_OPEN(*z);
    set_value(z, std::move(value));
    destroy_contents(old);
}

String* engine_string_in(const zval& face) {
    const bool is_engine_string = face.type == IS_STRING && face.calf_string != nullptr &&
                                  face.value.str.val - sizeof(String) == face.calf_string;
    return is_engine_string ? static_cast<String*>(const_cast<void*>(face.calf_string)) : nullptr;
}

bool is_same_value(const Value& left, const Value& right) {
    return left.type() == right.type() && (left.type() <= Type::True || left.as_int() == right.as_int());
}

bool is_unchanged(const Value& now, const Value& before) {
    if (now.is_string() && before.is_string()) return now.as_string().equals(before.as_string());
    return is_same_value(now, before);
}

Object* object_in(const zval* z) {
    return z != nullptr && Z_TYPE_P(z) == IS_OBJECT ? &object_for(z->value.obj) : nullptr;
}

} // namespace calf::zend

using namespace calf;
using namespace calf::zend;

zval* calf_zend_new_zval() {
    return Box::make(nullptr).face();
}

void* calf_zend_open(void* z) {
    if (Box* box = Box::at(z)) box->open();
    return z;
}

char** calf_zend_writable_text(zval* z) {
    if (Box* box = Box::at(z)) {
        box->open();
        box->unshare_text();
    }
    return &z->value.str.val;
}

void calf_zend_set_string(zval* z, const char* text, size_t length, int duplicate) {
    point_at_text(*CALF_OPEN(*z), text, length);
    if (duplicate == 0) return;
    z->type = IS_NULL; // In case memory runs out.
    fill_with_text(*z, String::concat({text, length}, {}), Box::at(z) != nullptr);
}

void calf_zend_separate(zval** place) {
    const Box* box = Box::at(*place);
    if (box != nullptr ? !box->reference().is_shared() : (*place)->calf_loose_count <= 1) return;
    zval* copy = calf_zend_new_zval();
    ZVAL_ZVAL(copy, *place, 1, 0);
    zval_delref_p(std::exchange(*place, copy));
}

zend_uint zval_refcount_p(const zval* z) {
    const Box* box = Box::at(z);
    return box != nullptr ? box->count() : z->calf_loose_count;
}

zend_uint zval_set_refcount_p(zval* z, zend_uint count) {
    if (Box* box = Box::at(z)) {
        box->set_count(count);
    } else {
        z->calf_loose_count = count;
    }
    return count;
}

zend_bool zval_isref_p(const zval* z) {
    const Box* box = Box::at(z);
    return box != nullptr ? box->is_reference() : z->calf_loose_is_ref;
}

zend_bool zval_set_isref_to_p(zval* z, zend_bool flag) {
    if (Box* box = Box::at(z)) {
        box->set_is_reference(flag != 0);
    } else {
        z->calf_loose_is_ref = flag;
    }
    return flag;
}

// Strings and arrays are shared here, and copied when a write comes.
void zval_copy_ctor(zval* z) {
    const zval original = *CALF_OPEN(*z);
    if (original.type == IS_ARRAY) Table::open(*original.value.ht);
    Value value = read_face(*z);
    z->type = IS_NULL; // In case memory runs out.
    set_value(z, std::move(value));
    if (original.type == IS_ARRAY) Table::of(*z->value.ht).share_boxes_of(Table::of(*original.value.ht));
}

void zval_dtor(zval* z) {
    destroy_contents(*CALF_OPEN(*z));
    calf_zend_open(z); // A destructor may have closed it, and a plain store often follows.
}

void zval_ptr_dtor(zval** place) {
    zval* z = *place;
    if (Box* box = Box::at(z)) return box->drop_count();
    if (z->calf_loose_count-- > 1) {
        if (z->calf_loose_count == 1) z->calf_loose_is_ref = 0;
        return;
    }
    destroy_contents(*z);
    efree(z);
}

void zval_add_ref(zval** place) {
    zval_addref_p(*place);
}
