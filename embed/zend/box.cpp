#include "embed/zend/box.h"

#include <new>
#include <unordered_set>
#include <utility>
#include <vector>

#include "embed/zend/call.h"
#include "embed/zend/faces.h"
#include "embed/zend/table.h"
#include "runtime/classes/type_checks.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"

namespace calf::zend {
namespace {

struct Boxes {
    // A zval cannot say itself that it is a box, since C code copies zvals whole.
    std::unordered_set<const void*> faces;
    const void* last_found = nullptr;
    std::vector<uint32_t> open_ids;
    std::vector<const Property*> no_types; // The type sources of every merely shared box.
};

Boxes& boxes() {
    return runtime().state<Boxes>();
}

bool holds_only_bits(const zval& face) {
    return face.type <= IS_BOOL;
}

} // namespace

bool Box::make_room() {
    Runtime& engine = runtime();
    if (engine.release_face != nullptr) return true;
    for (uint32_t id = 1; id < engine.references.end_id(); ++id) {
        if (engine.references.at(id) != nullptr) return false;
    }
    engine.reference_bytes = sizeof(Reference) + sizeof(Box);
    engine.release_face = release_face;
    return true;
}

size_t Box::remove_all_faces() {
    const uint32_t end_id = runtime().references.end_id();
    for (uint32_t id = 1; id < end_id; ++id) {
        Box* box = with_id(id);
        if (box == nullptr || !box->is_published_) continue;
        zval contents = box->take_contents();
        destroy_contents(contents);
    }
    Table::destroy_all();

    size_t leaked = 0;
    for (uint32_t id = 1; id < end_id; ++id) {
        Box* box = with_id(id);
        if (box == nullptr) continue;
        Reference& reference = box->reference();
        zval contents = box->take_contents();
        if (box->is_published_) {
            release_face(reference);
            continue;
        }
        ++leaked;
        reference.refcount = 1;
        reference.release();
        // Its table is gone by now, and text that the engine did not make may be a literal.
        if (contents.type == IS_OBJECT || engine_string_in(contents) != nullptr) destroy_contents(contents);
    }
    return leaked;
}

Box& Box::add_face(Reference& reference) {
    Box* box = new (&reference + 1) Box();
    reference.flags |= Reference::kHasFace;
    boxes().faces.insert(box);
    return *box;
}

void Box::release_face(Reference& reference) noexcept {
    auto& box = *reinterpret_cast<Box*>(&reference + 1);
    zval contents = box.take_contents();
    box.set_copy_on_write(false);
    reference.flags &= ~Reference::kHasFace;
    boxes().faces.erase(&box);
    boxes().last_found = nullptr;
    box.~Box();
    if (!holds_only_bits(contents)) Call().run([&] { destroy_contents(contents); });
}

Box& Box::make(Value value) {
    Box& box = add_face(*Reference::make(nullptr).leak());
    fill_face(box.face_, std::move(value), true);
    return box;
}

Box& Box::of(Reference& reference) {
    if ((reference.flags & Reference::kHasFace) == 0) add_face(reference).is_published_ = true;
    return *reinterpret_cast<Box*>(&reference + 1);
}

Box* Box::at(const void* address) {
    Boxes& known = boxes();
    if (address != known.last_found && !known.faces.contains(address)) return nullptr;
    known.last_found = address;
    return static_cast<Box*>(const_cast<void*>(address));
}

Box* Box::with_id(uint32_t id) {
    Reference* reference = runtime().references.at(id);
    return reference != nullptr && (reference->flags & Reference::kHasFace) != 0 ? &of(*reference) : nullptr;
}

// The way up from one owner decides how the box is shared, so the way down has nothing to do.
void Box::set_count(uint32_t new_count) {
    Reference& cell = reference();
    if (count() <= 1 && new_count > 1) {
        set_copy_on_write((cell.flags & Reference::kSoleReference) == 0);
        cell.flags &= ~Reference::kSoleReference;
    }
    cell.refcount = new_count + hidden_counts_;
    close_if_sole();
}

void Box::drop_count() {
    if (reference().is_shared()) {
        reference().drop_shared_count();
        close_if_sole();
        return;
    }
    open();
    zval contents = take_contents();
    reference().refcount = 0;
    reference().destroy();
    destroy_contents(contents);
}

bool Box::is_reference() const {
    return count() > 1 ? !reference().is_copy_on_write()
                       : (reference().flags & Reference::kSoleReference) != 0;
}

void Box::set_is_reference(bool is_reference) {
    reference().flags &= ~Reference::kSoleReference;
    if (count() <= 1 && is_reference) reference().flags |= Reference::kSoleReference;
    if (count() > 1 || is_reference) set_copy_on_write(!is_reference);
}

// A typed property stays bound, whatever an extension says.
void Box::set_copy_on_write(bool is_copy_on_write) {
    Reference& cell = reference();
    if (is_typed() || is_copy_on_write == cell.is_copy_on_write()) return;
    cell.flags ^= Reference::kCopyOnWrite;
    cell.type_sources = is_copy_on_write ? &boxes().no_types : nullptr;
}

// Copying an array reads the boxes that it alone holds, and that needs no attempt().
void Box::close_if_sole() {
    if (!reference().is_shared()) close(WriteBack::All);
}

Value Box::share_with_engine() {
    publish();
    set_count(count() + 1);
    return Ref<Reference>::adopt(&reference());
}

void Box::publish() {
    if (std::exchange(is_published_, true)) return;
    given_ = nullptr; // As the Reference's value is, so that the face counts as current.
    open();
}

void Box::open() {
    if (!is_published_ || is_open_) return;
    is_open_ = true;
    boxes().open_ids.push_back(id());
    if (!std::exchange(is_seen_, true)) Call::current().note_seen(*this);
    if (Table* table = std::exchange(closed_table_, nullptr)) table->closed_owner = nullptr;

    // The value moves, so that the face can be its only owner.
    Value value = std::move(reference().value);
    const bool is_current = is_same_value(value, given_);
    release_quietly(std::exchange(given_, is_typed() ? value : Value::undef()));
    if (!is_current) show(std::move(value));
}

// C code may still point into what the face held.
void Box::show(Value value) {
    if (face_.type == IS_ARRAY && value.is_array()) {
        Table::of(*face_.value.ht).follow(value.take<Array>());
        update_counters(*face_.value.ht);
        return;
    }
    if (!holds_only_bits(face_)) *Call::current().lend(nullptr) = face_;
    fill_face(face_, std::move(value), true);
}

void Box::close(WriteBack extent) {
    if (!std::exchange(is_open_, false)) return;
    Value value = read_face(face_, extent);
    if (face_.type == IS_ARRAY) {
        closed_table_ = &Table::of(*face_.value.ht);
        closed_table_->closed_owner = this;
    }
    if (is_typed()) return store_in_typed(std::move(value));
    reference().value = value;
    given_ = std::move(value);
}

// Strict types convert nothing, and so run no PHP code. A refused value leaves the old one.
void Box::store_in_typed(Value value) {
    reference().value = given_.is_undef() ? Value() : given_;
    release_quietly(std::exchange(given_, value));
    try {
        check_reference_type(reference(), value, true);
        release_quietly(std::exchange(reference().value, std::move(value)));
    } catch (const Unwind&) {
        keep_exception();
    }
}

// PHP code writes to a reference in place, so a face that stayed would make it copy, and keep old values
// alive.
void Box::end_call() {
    if (!is_seen_) return;
    open(); // For writes that went past the macros.
    close(WriteBack::Final);
    is_seen_ = false;
    if (reference().is_copy_on_write() || holds_only_bits(face_)) return;
    zval contents = take_contents();
    destroy_contents(contents);
}

zval Box::take_contents() {
    if (Table* table = std::exchange(closed_table_, nullptr)) table->closed_owner = nullptr;
    given_ = Value::undef();
    const zval contents = face_;
    face_.type = IS_NULL;
    return contents;
}

void Box::unshare_text() {
    String* text = engine_string_in(face_);
    if (text == nullptr) return;
    const bool was_lent = std::exchange(has_lent_text_, true);
    if (!text->is_shared()) return;
    StringRef copy = *text;
    face_.value.str.val = String::separate(copy);
    copy = copy->terminated();
    face_.calf_string = copy.leak();
    StringRef old = StringRef::adopt(text);
    if (!was_lent) return;
    if (first_text_) return Call::current().pin(std::move(old));
    first_text_ = std::move(old);
}

zval* Link::share(Reference& reference) {
    Box& box = Box::of(reference);
    tie(box).take<Reference>().leak();
    box.open();
    return box.face();
}

Value Link::tie(Box& box) {
    box.publish();
    box.hidden_counts_ += kHiddenCounts;
    reference_ = box.reference();
    return box.reference();
}

void Link::cut() {
    if (!reference_) return;
    Box& box = Box::of(*reference_);
    box.hidden_counts_ -= kHiddenCounts;
    if (reference_->is_shared()) {
        reference_ = nullptr;
        box.close_if_sole();
    } else {
        Call::current().release_later(box.face());
        reference_.leak();
    }
}

void publish_changes() {
    Table::write_back_properties();
    std::vector<uint32_t>& open_ids = boxes().open_ids;
    while (!open_ids.empty()) {
        Box* box = Box::with_id(open_ids.back());
        open_ids.pop_back();
        if (box != nullptr) box->close(WriteBack::Recent);
    }
}

} // namespace calf::zend
