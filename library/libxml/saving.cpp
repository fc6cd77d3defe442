#include "library/libxml/saving.h"

#include "library/libxml/session.h"
#include "library/libxml/tree.h"

namespace calf::libxml {
namespace {

int append_output(void* text, const char* bytes, int size) {
    static_cast<std::string*>(text)->append(bytes, size);
    return size;
}

// A fragment stands for its children.
template <typename Save>
void for_each_part(xmlNode* node, Save save) {
    if (node->type != XML_DOCUMENT_FRAG_NODE) return save(node);
    for (xmlNode* child = node->children; child != nullptr; child = child->next) {
        save(child);
    }
}

} // namespace

xmlOutputBuffer* output_into(std::string& text) {
    return lib().xmlOutputBufferCreateIO(append_output, nullptr, &text, nullptr);
}

std::optional<std::string> save_xml(xmlNode* node, int options) {
    return Session::run({}, [&]() -> std::optional<std::string> {
        xmlDoc* tree = node->doc;
        const xmlChar* encoding = is_document(node) ? tree->encoding : xml_text("UTF-8");
        std::string text;
        xmlSaveCtxt* saver =
            lib().xmlSaveToIO(append_output, nullptr, &text, reinterpret_cast<const char*>(encoding),
                              options | XML_SAVE_AS_XML);
        if (saver == nullptr) return std::nullopt;
        // libxml2 escapes an attribute's characters by the document's encoding, and not by the output's.
        const xmlChar* own_encoding = std::exchange(tree->encoding, encoding);
        if (is_document(node)) {
            lib().xmlSaveDoc(saver, tree);
        } else {
            for_each_part(node, [&](xmlNode* part) { lib().xmlSaveTree(saver, part); });
        }
        tree->encoding = own_encoding;
        if (lib().xmlSaveClose(saver) < 0) return std::nullopt;
        return text;
    });
}

std::optional<std::string> save_html(xmlNode* node, bool is_formatted) {
    return Session::run({}, [&]() -> std::optional<std::string> {
        std::string text;
        if (is_document(node)) {
            xmlChar* bytes = nullptr;
            int size = 0;
            lib().htmlDocDumpMemoryFormat(node->doc, &bytes, &size, is_formatted ? 1 : 0);
            const Owned<xmlChar> owned = own_text(bytes);
            if (!owned) return std::nullopt;
            return text.assign(reinterpret_cast<const char*>(bytes), size);
        }
        xmlOutputBuffer* output = output_into(text);
        for_each_part(node, [&](xmlNode* part) {
            lib().htmlNodeDumpFormatOutput(output, node->doc, part, nullptr, is_formatted ? 1 : 0);
        });
        if (lib().xmlOutputBufferClose(output) < 0) return std::nullopt;
        return text;
    });
}

} // namespace calf::libxml
