#include "library/libxml/parsing.h"

#include <unistd.h>

#include <algorithm>
#include <unordered_map>

#include "library/libxml/tree.h"
#include "runtime/loading/urls.h"

namespace calf::libxml {
namespace {

// LIBXML_PARSEHUGE would also turn off the parser's check on entities that expand without bounds.
void declare_entity(void* context, const xmlChar* name, int type, const xmlChar* public_id,
                    const xmlChar* system_id, xmlChar* content) {
    static_cast<xmlParserCtxt*>(context)->options &= ~XML_PARSE_HUGE;
    lib().xmlSAX2EntityDecl(context, name, type, public_id, system_id, content);
}

// The parser does not check the references that it leaves in the tree, which textContent and XPath expand.
class ExpansionCheck {
public:
    ExpansionCheck(xmlDoc& tree, size_t limit) : tree_(tree), limit_(limit) {}

    bool passes() {
        if (tree_.intSubset == nullptr || tree_.intSubset->entities == nullptr) return true;
        for (const xmlNode* each = tree_.intSubset->children; each != nullptr; each = each->next) {
            if (each->type == XML_ENTITY_DECL && size_of(each->name, 0) > limit_) return false;
        }
        size_t total = 0;
        xmlNode* root = as_node(&tree_);
        for (xmlNode* node = root; node != nullptr && total <= limit_;
             node = next_with_attributes(node, root)) {
            if (node->type == XML_ENTITY_REF_NODE) total += size_of(node->name, 0);
        }
        return total <= limit_;
    }

private:
    // Just over the limit for one that is too large or too deep, as one that contains itself is.
    size_t size_of(const xmlChar* name, int depth) {
        constexpr int kDeepest = 40;
        const xmlEntity* entity = lib().xmlGetDocEntity(&tree_, name);
        if (entity == nullptr || entity->etype == XML_INTERNAL_PREDEFINED_ENTITY) return 1;
        if (const auto known = sizes_.find(entity); known != sizes_.end()) return known->second;
        const std::string_view text = view_of(entity->content);
        size_t size = depth > kDeepest ? limit_ + 1 : text.size();
        for (size_t at = text.find('&'); at != text.npos && size <= limit_; at = text.find('&', at + 1)) {
            const std::string inner(text.substr(at + 1, text.find_first_of(";&", at + 1) - at - 1));
            size += size_of(xml_text(inner), depth + 1);
        }
        return sizes_[entity] = std::min(size, limit_ + 1);
    }

    xmlDoc& tree_;
    size_t limit_;
    std::unordered_map<const xmlEntity*, size_t> sizes_;
};

xmlDoc* read_xml(std::string_view text, const char* url, int options) {
    const Owned<xmlParserCtxt> parser(lib().xmlNewParserCtxt(), lib().xmlFreeParserCtxt);
    parser->sax->entityDecl = declare_entity;
    xmlDoc* tree = lib().xmlCtxtReadMemory(parser.get(), text.data(), static_cast<int>(text.size()), url,
                                           nullptr, options | XML_PARSE_NODICT);
    if (tree == nullptr || ExpansionCheck(*tree, expansion_limit(text.size())).passes()) return tree;
    lib().xmlFreeDoc(tree);
    Session::add_problem({.level = XML_ERR_FATAL,
                          .code = XML_ERR_ENTITY_LOOP,
                          .message = "Maximum entity amplification factor exceeded\n"});
    return nullptr;
}

xmlDoc* read_html(std::string_view text, const char* url, int options) {
    const Owned<xmlParserCtxt> parser(lib().htmlNewParserCtxt(), lib().xmlFreeParserCtxt);
    return lib().htmlCtxtReadMemory(parser.get(), text.data(), static_cast<int>(text.size()), url, nullptr,
                                    options);
}

std::string working_folder() {
    std::array<char, PATH_MAX> path{};
    return getcwd(path.data(), path.size()) != nullptr ? fmt::format("{}/", path.data()) : "";
}

} // namespace

size_t expansion_limit(size_t input_size) {
    return std::max<size_t>(10'000'000, 5 * input_size);
}

int parser_options(int64_t options, uint32_t number) {
    if (options < 0 || options > INT_MAX) throw_argument_value_error(number, "is invalid");
    return static_cast<int>(options);
}

NodeRef parse_document(std::string_view text, const char* url, Markup markup, const SessionOptions& options) {
    size_argument(text, 1);
    // A compact text node keeps its content where an element has its attributes.
    const int flags = (options.parser_options | XML_PARSE_NONET) & ~XML_PARSE_COMPACT;
    return Session::run(options, [&]() -> NodeRef {
        xmlDoc* tree = markup == Markup::Xml ? read_xml(text, url, flags) : read_html(text, url, flags);
        if (tree == nullptr) return nullptr;
        if (tree->URL == nullptr && markup == Markup::Xml)
            tree->URL = lib().xmlPathToURI(xml_text(working_folder()));
        return Document::adopt(tree);
    });
}

NodeRef parse_file(const String& url, Markup markup, const SessionOptions& options) {
    if (const StringRef text = read_file(url)) {
        const bool is_relative = scheme_of(url).empty() && !url.view().starts_with('/');
        const bool resolves = is_relative && options.style == SessionOptions::Style::Dom;
        return parse_document(*text, fmt::format("{}{}", resolves ? working_folder() : "", url).c_str(),
                              markup, options);
    }
    const int error = errno;
    return Session::run(options, [&] {
        Session::add_load_failure(error == ENOENT ? fmt::format(R"("{}": {})", url, std::strerror(error))
                                                  : fmt::format(R"(external entity "{}")", url));
        return NodeRef();
    });
}

} // namespace calf::libxml
