#pragma once

#include <vector>

#include "runtime/values/array.h"

namespace calf::xml {

// The two arrays of xml_parse_into_struct().
class Structure {
public:
    void open(const String& tag, const Array& attributes);
    void close(const String& tag);
    // `is_skipped` text only ever joins other text.
    void add_text(const String& text, bool is_skipped);

    ArrayRef values = Array::make();
    ArrayRef index = Array::make();

private:
    Array& add_entry(const String& tag);
    Array& last_entry();

    std::vector<StringRef> open_tags_;
    bool has_just_opened_ = false;
    bool ends_in_text_ = false;
};

} // namespace calf::xml
