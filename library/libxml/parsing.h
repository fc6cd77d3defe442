#pragma once

#include "library/libxml/nodes.h"
#include "library/libxml/session.h"

namespace calf::libxml {

enum class Markup : bool { Xml, Html };

// A document, or null after the errors have been reported. `url` may be null.
NodeRef parse_document(std::string_view text, const char* url, Markup markup, const SessionOptions& options);
NodeRef parse_file(const String& url, Markup markup, const SessionOptions& options);

// An `$options` argument.
int parser_options(int64_t options, uint32_t number);

// How much text the entities of an input of that size may expand to.
size_t expansion_limit(size_t input_size);

} // namespace calf::libxml
