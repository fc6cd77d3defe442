#include "library/xml/parser.h"

#include <algorithm>

#include "library/libxml/parsing.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"
#include "runtime/values/string_builder.h"
#include "runtime/values/utf8.h"

namespace calf::xml {

// What libxml2 calls. The context is the parser's own, or that of an entity which it is expanding.
struct Events {
    template <typename Work>
    static void handle(void* context, Work work) {
        auto* current = static_cast<xmlParserCtxt*>(context);
        Parser& parser = *static_cast<Parser*>(current->_private);
        const bool goes_on = guarded([&] { work(parser); });
        const bool is_too_large = parser.output_size_ > expansion_limit(parser.input_size_);
        if (goes_on && !is_too_large) return;
        lib().xmlStopParser(current);
        if (is_too_large) current->errNo = XML_ERR_ENTITY_LOOP;
        current->wellFormed = 0;
    }

    static void start_element(void* context, const xmlChar* name, const xmlChar** pairs) {
        handle(context, [&](Parser& parser) {
            Attributes attributes;
            for (; pairs != nullptr && *pairs != nullptr; pairs += 2) {
                attributes.emplace_back(view_of(pairs[0]), view_of(pairs[1]));
            }
            parser.start_element(view_of(name), attributes);
        });
    }

    static void end_element(void* context, const xmlChar* name) {
        handle(context, [&](Parser& parser) { parser.end_element(view_of(name)); });
    }

    // Each attribute is its local name, prefix and URI, and the start and end of its value.
    static void start_in_namespace(void* context, const xmlChar* local, const xmlChar* /*prefix*/,
                                   const xmlChar* uri, int declaration_count, const xmlChar** declarations,
                                   int attribute_count, int /*defaulted*/, const xmlChar** fields) {
        handle(context, [&](Parser& parser) {
            for (int index = 0; index < declaration_count; ++index, declarations += 2) {
                parser.notify(Event::StartNamespace, parser.decoded_or_false(declarations[0]),
                              parser.decoded_or_false(declarations[1]));
            }
            Attributes attributes;
            for (int index = 0; index < attribute_count; ++index, fields += 5) {
                attributes.emplace_back(
                    parser.full_name(fields[0], fields[2]),
                    std::string_view(reinterpret_cast<const char*>(fields[3]), fields[4] - fields[3]));
            }
            parser.start_element(parser.full_name(local, uri), attributes);
        });
    }

    static void end_in_namespace(void* context, const xmlChar* local, const xmlChar* /*prefix*/,
                                 const xmlChar* uri) {
        handle(context, [&](Parser& parser) { parser.end_element(parser.full_name(local, uri)); });
    }

    static void text(void* context, const xmlChar* bytes, int size) {
        handle(context, [&](Parser& parser) {
            parser.add_text({reinterpret_cast<const char*>(bytes), static_cast<size_t>(size)});
        });
    }

    static void instruction(void* context, const xmlChar* target, const xmlChar* data) {
        handle(context, [&](Parser& parser) {
            if (!parser.notify(Event::Instruction, parser.decoded_or_false(target),
                               parser.decoded_or_false(data)))
                parser.notify(Event::Default,
                              parser.decoded(fmt::format("<?{} {}?>", view_of(target), view_of(data))));
        });
    }

    static void comment(void* context, const xmlChar* content) {
        handle(context, [&](Parser& parser) {
            parser.notify(Event::Default, parser.decoded(fmt::format("<!--{}-->", view_of(content))));
        });
    }

    static void notation(void* context, const xmlChar* name, const xmlChar* public_id,
                         const xmlChar* system_id) {
        handle(context, [&](Parser& parser) {
            parser.notify(Event::Notation, parser.decoded_or_false(name), false,
                          parser.decoded_or_false(system_id), parser.decoded_or_false(public_id));
        });
    }

    static void unparsed_entity(void* context, const xmlChar* name, const xmlChar* public_id,
                                const xmlChar* system_id, const xmlChar* notation_name) {
        handle(context, [&](Parser& parser) {
            parser.notify(Event::UnparsedEntity, parser.decoded_or_false(name), false,
                          parser.decoded_or_false(system_id), parser.decoded_or_false(public_id),
                          parser.decoded_or_false(notation_name));
        });
    }

    // An external entity is only told to its handler, so libxml2 gets an empty one in its place.
    static void declare_entity(void* context, const xmlChar* name, int type, const xmlChar* public_id,
                               const xmlChar* system_id, xmlChar* content) {
        static_cast<xmlParserCtxt*>(context)->options &= ~XML_PARSE_HUGE;
        if (type != XML_EXTERNAL_GENERAL_PARSED_ENTITY)
            return lib().xmlSAX2EntityDecl(context, name, type, public_id, system_id, content);
        handle(context, [&](Parser& parser) {
            parser.external_entities_.try_emplace(std::string(view_of(name)), view_of(system_id),
                                                  view_of(public_id));
        });
        xmlChar nothing = 0;
        lib().xmlSAX2EntityDecl(context, name, XML_INTERNAL_GENERAL_ENTITY, nullptr, nullptr, &nothing);
    }

    static xmlEntity* find_entity(void* context, const xmlChar* name) {
        const auto& current = *static_cast<xmlParserCtxt*>(context);
        handle(context, [&](Parser& parser) {
            const auto found = parser.external_entities_.find(std::string(view_of(name)));
            if (current.inSubset != 0 || found == parser.external_entities_.end()) return;
            const auto& [system_id, public_id] = found->second;
            parser.notify(Event::ExternalEntity, found->first, "", system_id,
                          public_id.empty() ? Value(false) : Value(public_id));
        });
        return lib().xmlGetDocEntity(current.myDoc, name);
    }

    static xmlSAXHandler all(bool sees_namespaces) {
        xmlSAXHandler events{};
        events.initialized = sees_namespaces ? XML_SAX2_MAGIC : 1;
        events.startElement = sees_namespaces ? nullptr : start_element;
        events.endElement = sees_namespaces ? nullptr : end_element;
        events.startElementNs = start_in_namespace;
        events.endElementNs = end_in_namespace;
        events.characters = events.ignorableWhitespace = events.cdataBlock = text;
        events.processingInstruction = instruction;
        events.comment = comment;
        events.notationDecl = notation;
        events.unparsedEntityDecl = unparsed_entity;
        // The entities are kept in a document that has nothing else.
        events.startDocument = lib().xmlSAX2StartDocument;
        events.internalSubset = lib().xmlSAX2InternalSubset;
        events.entityDecl = declare_entity;
        events.getEntity = find_entity;
        return events;
    }
};

Parser::~Parser() {
    if (context_ == nullptr) return;
    lib().xmlFreeDoc(context_->myDoc);
    lib().xmlFreeParserCtxt(context_);
}

void Parser::open(std::optional<char> separator) {
    separator_ = separator;
    xmlSAXHandler events = Events::all(separator.has_value());
    context_ = lib().xmlCreatePushParserCtxt(&events, nullptr, nullptr, 0, nullptr);
    context_->_private = this;
    lib().xmlCtxtUseOptions(context_, XML_PARSE_NOENT | XML_PARSE_NONET);
}

bool Parser::parse(std::string_view text, bool is_final, Structure* structure) {
    if (is_parsing_) throw_error("Parser must not be called recursively");
    const int size = size_argument(text, 2);
    if (allows_huge_texts && input_size_ == 0) context_->options |= XML_PARSE_HUGE;
    input_size_ += text.size();
    return Session::run({.style = SessionOptions::Style::Silent}, [&] {
        is_parsing_ = true;
        structure_ = structure;
        lib().xmlParseChunk(context_, text.data(), size, is_final ? 1 : 0);
        structure_ = nullptr;
        is_parsing_ = false;
        return context_->wellFormed != 0 && context_->nsWellFormed != 0;
    });
}

void Parser::visit_children(ChildVisitor& visitor) {
    visitor.visit(handler_object);
    for (std::optional<Callable>& each : handlers_) {
        if (each) each->visit_children(visitor);
    }
}

StringRef Parser::decoded(std::string_view text) const {
    if (target_encoding == "UTF-8") return String::make(text);
    const char32_t last = target_encoding == "US-ASCII" ? 0x7F : 0xFF;
    StringBuilder narrow(text.size());
    while (!text.empty()) {
        const DecodedCharacter character = decode_utf8(text);
        narrow << (character.codepoint <= last ? static_cast<char>(character.codepoint) : '?');
        text.remove_prefix(character.size);
    }
    return narrow.take();
}

Value Parser::decoded_or_false(const xmlChar* text) const {
    return text != nullptr ? Value(decoded(view_of(text))) : Value(false);
}

StringRef Parser::folded(std::string_view name) const {
    std::string text(*decoded(name));
    if (folds_case) std::transform(text.begin(), text.end(), text.begin(), to_upper);
    return String::make(text);
}

StringRef Parser::tag_name(std::string_view name) const {
    const StringRef whole = folded(name);
    return String::make(whole->view().substr(std::min<size_t>(skipped_prefix, whole->size())));
}

std::string Parser::full_name(const xmlChar* local, const xmlChar* uri) const {
    if (uri == nullptr) return std::string(view_of(local));
    return fmt::format("{}{}{}", view_of(uri), std::string(*separator_ != '\0' ? 1 : 0, *separator_),
                       view_of(local));
}

template <typename... Values>
bool Parser::notify(Event event, Values&&... values) {
    const std::optional<Callable> callback = handler(event); // It may replace itself.
    if (callback) (*callback)(object(), std::forward<Values>(values)...);
    return callback.has_value();
}

void Parser::start_element(std::string_view name, const Attributes& attributes) {
    output_size_ += 1;
    ArrayRef values = Array::make();
    for (const auto& [attribute, value] : attributes) {
        output_size_ += value.size();
        values->set(*folded(attribute), decoded(value));
    }
    const StringRef tag = tag_name(name);
    if (structure_ != nullptr) structure_->open(*tag, *values);
    if (notify(Event::StartElement, tag, values) || !handler(Event::Default)) return;
    std::string source = fmt::format("<{}", name);
    for (const auto& [attribute, value] : attributes) {
        source += fmt::format(R"( {}="{}")", attribute, value);
    }
    notify(Event::Default, decoded(source + ">"));
}

void Parser::end_element(std::string_view name) {
    const StringRef tag = tag_name(name);
    if (structure_ != nullptr) structure_->close(*tag);
    if (!notify(Event::EndElement, tag)) notify(Event::Default, decoded(fmt::format("</{}>", name)));
}

void Parser::add_text(std::string_view text) {
    output_size_ += text.size();
    const StringRef value = decoded(text);
    const bool is_skipped = skips_white_space && text.find_first_not_of(" \t\n") == std::string_view::npos;
    if (structure_ != nullptr) structure_->add_text(*value, is_skipped);
    if (!notify(Event::Text, value)) notify(Event::Default, value);
}

} // namespace calf::xml
