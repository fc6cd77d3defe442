#pragma once

#include <memory>
#include <string_view>

#include "modules/xml.h"
#include "runtime/values/value.h"

// libxml2's functions and texts, as the XML extensions use them.
namespace calf::libxml {

// Loads the module, or throws.
const XmlModule& lib();

inline const xmlChar* xml_text(const char* text) {
    return reinterpret_cast<const xmlChar*>(text);
}
inline const xmlChar* xml_text(const String& text) {
    return xml_text(text.c_str());
}
inline const xmlChar* xml_text(const std::string& text) {
    return xml_text(text.c_str());
}
inline const xmlChar* xml_text(const String* text) {
    return text != nullptr ? xml_text(*text) : nullptr;
}
inline const xmlChar* null_if_empty(const String* text) {
    return text != nullptr && !text->is_empty() ? xml_text(*text) : nullptr;
}

// Empty for null.
inline std::string_view view_of(const xmlChar* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}
inline Value string_or_null(const xmlChar* text) {
    return text != nullptr ? Value(view_of(text)) : Value();
}

// What libxml2 has made, with the function that frees it.
template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

inline Owned<xmlChar> own_text(xmlChar* text) {
    return {text, lib().free_text};
}

// libxml2 counts in ints. Throws for the argument of that number if it is too long for them.
int size_argument(std::string_view text, uint32_t number);

} // namespace calf::libxml
