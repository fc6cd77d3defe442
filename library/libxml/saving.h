#pragma once

#include <optional>
#include <string>

#include "library/libxml/nodes.h"

// Each gives nothing on failure, after the errors have been reported.
namespace calf::libxml {

// `options` are libxml2's XML_SAVE_* flags. A document is in its own encoding, and any other node in UTF-8.
std::optional<std::string> save_xml(xmlNode* node, int options);
std::optional<std::string> save_html(xmlNode* node, bool is_formatted);

// For a function of libxml2 that writes. The text must outlive it.
xmlOutputBuffer* output_into(std::string& text);

} // namespace calf::libxml
