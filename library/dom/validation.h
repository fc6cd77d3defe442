#pragma once

#include "library/dom/objects.h"

// The methods of DOMDocument that read other documents. Those may be local files, or of any wrapper.
namespace calf::dom {

enum class Source : bool { File, Text };

bool validate_with_schema(xmlNode* document, Source source, const String& schema, int64_t flags);
bool validate_with_relax_ng(xmlNode* document, Source source, const String& schema);
bool validate_with_doctype(Self document);
Value process_includes(Self document, int64_t options);

// For the first argument, which names a file or is a text.
void check_source(Source source, const String& argument);

} // namespace calf::dom
