#include "library/xml/structure.h"

namespace calf::xml {

Array& Structure::last_entry() {
    return values->lvalue(values->size() - 1).array_for_write();
}

Array& Structure::add_entry(const String& tag) {
    Value& positions = index->lvalue(tag);
    if (positions.is_null()) positions = Array::make();
    positions.array_for_write().append(values->size());
    values->append(Array::make_hash(4));
    last_entry().set("tag", tag);
    has_just_opened_ = ends_in_text_ = false;
    return last_entry();
}

void Structure::open(const String& tag, const Array& attributes) {
    open_tags_.emplace_back(tag);
    Array& entry = add_entry(tag);
    entry.set("type", "open");
    entry.set("level", open_tags_.size());
    if (!attributes.is_empty()) entry.set("attributes", attributes);
    has_just_opened_ = true;
}

void Structure::close(const String& tag) {
    if (has_just_opened_) {
        last_entry().set("type", "complete");
    } else {
        Array& entry = add_entry(tag);
        entry.set("type", "close");
        entry.set("level", open_tags_.size());
    }
    has_just_opened_ = ends_in_text_ = false;
    if (!open_tags_.empty()) open_tags_.pop_back();
}

void Structure::add_text(const String& text, bool is_skipped) {
    if (ends_in_text_) {
        Value& value = last_entry().lvalue(*String::make("value"));
        StringRef joined = value.take<String>();
        String::append(joined, text);
        value = std::move(joined);
    } else if (is_skipped || open_tags_.empty()) {
        return;
    } else if (has_just_opened_) {
        last_entry().set("value", text);
    } else {
        Array& entry = add_entry(*open_tags_.back());
        entry.set("value", text);
        entry.set("type", "cdata");
        entry.set("level", open_tags_.size());
    }
    ends_in_text_ = true;
}

} // namespace calf::xml
