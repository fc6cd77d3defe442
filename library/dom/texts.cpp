// The nodes that hold text, and fragments.
#include <algorithm>

#include "library/dom/mutation.h"
#include "library/libxml/parsing.h"
#include "runtime/values/utf8.h"

namespace calf::dom {
namespace {

// The size of that many characters, or of all that there are.
size_t size_of_characters(std::string_view text, int64_t count) {
    size_t size = 0;
    for (; count > 0 && size < text.size(); --count) {
        size += utf8_size_from_lead(text[size]);
    }
    return std::min(size, text.size());
}

struct Cut {
    // Nothing if the range starts outside the text.
    static std::optional<Cut> of(const xmlNode* node, int64_t offset, int64_t count) {
        const std::string_view text = view_of(node->content);
        if (offset < 0 || count < 0 || offset > std::max(lib().xmlUTF8Strlen(node->content), 0))
            return std::nullopt;
        const size_t start = size_of_characters(text, offset);
        const size_t size = size_of_characters(text.substr(start), count);
        return Cut{text.substr(0, start), text.substr(start, size), text.substr(start + size)};
    }

    std::string_view head;
    std::string_view middle;
    std::string_view tail;
};

bool append_data(Self node, std::string_view text) {
    set_text(node, fmt::format("{}{}", view_of(node->content), text));
    return true;
}

Value substring_data(Self node, int64_t offset, int64_t count) {
    const std::optional<Cut> cut = Cut::of(node, offset, count);
    return cut ? Value(cut->middle) : Value(refuse(node, Fault::IndexSize));
}

bool replace_data(Self node, int64_t offset, int64_t count, std::string_view text) {
    const std::optional<Cut> cut = Cut::of(node, offset, count);
    if (!cut) return refuse(node, Fault::IndexSize);
    set_text(node, fmt::format("{}{}{}", cut->head, text, cut->tail));
    return true;
}

bool insert_data(Self node, int64_t offset, std::string_view text) {
    return replace_data(std::move(node), offset, 0, text);
}

bool delete_data(Self node, int64_t offset, int64_t count) {
    return replace_data(std::move(node), offset, count, "");
}

bool is_white_space(Self node) {
    return lib().xmlIsBlankNode(node) != 0;
}

Value split_text(Self node, int64_t offset) {
    if (offset < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    const std::optional<Cut> cut = Cut::of(node, offset, 0);
    if (!cut) return false;
    const NodeRef rest = make_text(node->doc, cut->tail);
    set_text(node, std::string(cut->head));
    if (node->parent != nullptr) insert(node->parent, rest, node->next);
    return object_for(rest);
}

template <NodeRef (*Make)(xmlDoc*, const String&)>
void construct_from(This self, const String& text) {
    self.object.native<NodeState>().bind(Make(Document::make_placeholder()->doc, text));
}

void construct_instruction(This self, const String& name, const String& text) {
    self.object.native<NodeState>().bind(make_instruction(Document::make_placeholder()->doc, name, text));
}

void construct_fragment(This self) {
    self.object.native<NodeState>().bind(lib().xmlNewDocFragment(Document::make_placeholder()->doc));
}

bool append_xml(Self fragment, std::string_view text) {
    if (is_read_only(fragment)) return refuse(fragment, Fault::NoModification);
    const NodeRef parsed = parse_document(fmt::format("<fragment>{}</fragment>", text), nullptr, Markup::Xml,
                                          {.style = SessionOptions::Style::Verbose});
    if (parsed == nullptr) return false;
    while (xmlNode* child = parsed->children->children) {
        insert(fragment, child);
    }
    return true;
}

constexpr Builtin kCharacterDataMethods[] = {
    builtin<append_data>("tentative appendData(string $data): true"),
    builtin<substring_data>("substringData(int $offset, int $count)"),
    builtin<insert_data>("tentative insertData(int $offset, string $data): bool"),
    builtin<delete_data>("tentative deleteData(int $offset, int $count): bool"),
    builtin<replace_data>("tentative replaceData(int $offset, int $count, string $data): bool"),
    CALF_DOM_CHILD_METHODS,
};

constexpr Builtin kTextMethods[] = {
    builtin<construct_from<make_text_node>>(R"(__construct(string $data = ""))"),
    builtin<is_white_space>("tentative isWhitespaceInElementContent(): bool"),
    builtin<is_white_space>("tentative isElementContentWhitespace(): bool"),
    builtin<split_text>("splitText(int $offset)"),
};

constexpr Builtin kCommentMethods[] = {
    builtin<construct_from<make_comment>>(R"(__construct(string $data = ""))")};
constexpr Builtin kCdataMethods[] = {builtin<construct_from<make_cdata>>("__construct(string $data)")};
constexpr Builtin kReferenceMethods[] = {
    builtin<construct_from<make_reference>>("__construct(string $name)")};
constexpr Builtin kInstructionMethods[] = {
    builtin<construct_instruction>(R"(__construct(string $name, string $value = ""))"),
};

constexpr Builtin kFragmentMethods[] = {
    builtin<construct_fragment>("__construct()"),
    builtin<append_xml>("tentative appendXML(string $data): bool"),
    CALF_DOM_PARENT_METHODS,
};

constexpr BuiltinClass kTextClasses[] = {
    {.header = "class DOMCharacterData extends DOMNode implements DOMChildNode",
     .methods = kCharacterDataMethods},
    {.header = "class DOMText extends DOMCharacterData", .methods = kTextMethods},
    {.header = "class DOMComment extends DOMCharacterData", .methods = kCommentMethods},
    {.header = "class DOMCdataSection extends DOMText", .methods = kCdataMethods},
    {.header = "class DOMEntityReference extends DOMNode", .methods = kReferenceMethods},
    {.header = "class DOMProcessingInstruction extends DOMNode", .methods = kInstructionMethods},
    {.header = "class DOMDocumentFragment extends DOMNode implements DOMParentNode",
     .methods = kFragmentMethods},
};

} // namespace

NodeRef make_text_node(xmlDoc* tree, const String& text) {
    return make_text(tree, text);
}

NodeRef make_comment(xmlDoc* tree, const String& text) {
    return lib().xmlNewDocComment(tree, xml_text(text));
}

NodeRef make_cdata(xmlDoc* tree, const String& text) {
    return lib().xmlNewCDataBlock(tree, xml_text(text), size_argument(text, 1));
}

NodeRef make_reference(xmlDoc* tree, const String& name) {
    if (!is_valid_name(name)) throw_fault(Fault::InvalidCharacter);
    return lib().xmlNewReference(tree, xml_text(name));
}

NodeRef make_instruction(xmlDoc* tree, const String& name, const String& text) {
    if (!is_valid_name(name)) throw_fault(Fault::InvalidCharacter);
    return lib().xmlNewDocPI(tree, xml_text(name), null_if_empty(&text));
}

void add_text_classes(Library& library) {
    library.add(kTextClasses);
}

} // namespace calf::dom
