#pragma once

#include <array>
#include <map>
#include <string>

#include "library/libxml/session.h"
#include "library/xml/structure.h"
#include "runtime/model/native_state.h"

namespace calf::xml {

using namespace libxml;

using Attributes = std::vector<std::pair<std::string, std::string_view>>;

enum class Event : uint8_t {
    StartElement,
    EndElement,
    Text,
    Instruction,
    Default,
    UnparsedEntity,
    Notation,
    ExternalEntity,
    StartNamespace,
    EndNamespace,
};

// The state of an XMLParser, which turns the events of libxml2's push parser into calls of its handlers.
class Parser final : public NativeState {
public:
    Parser() = default;
    Parser(const Parser&) = delete;
    ~Parser() override;

    // With a separator, a name in a namespace is its URI, that byte, and its local part.
    void open(std::optional<char> separator);
    // `structure` may be null.
    bool parse(std::string_view text, bool is_final, Structure* structure);
    const xmlParserCtxt& context() const { return *context_; }
    bool is_parsing() const { return is_parsing_; }

    std::optional<Callable>& handler(Event event) { return handlers_[static_cast<size_t>(event)]; }
    void visit_children(ChildVisitor& visitor) override;

    Value handler_object;
    std::string_view target_encoding = "UTF-8";
    int64_t skipped_prefix = 0;
    bool folds_case = true;
    bool skips_white_space = false;
    bool allows_huge_texts = false;

private:
    friend struct Events;

    StringRef decoded(std::string_view text) const;
    Value decoded_or_false(const xmlChar* text) const;
    StringRef folded(std::string_view name) const;
    StringRef tag_name(std::string_view name) const;
    std::string full_name(const xmlChar* local, const xmlChar* uri) const;

    // False if there is no handler.
    template <typename... Values>
    bool notify(Event event, Values&&... values);
    void start_element(std::string_view name, const Attributes& attributes);
    void end_element(std::string_view name);
    void add_text(std::string_view text);

    xmlParserCtxt* context_ = nullptr;
    std::optional<char> separator_;
    std::array<std::optional<Callable>, static_cast<size_t>(Event::EndNamespace) + 1> handlers_;
    std::map<std::string, std::pair<std::string, std::string>>
        external_entities_; // Their system and public ids.
    Structure* structure_ = nullptr;
    size_t input_size_ = 0;
    size_t output_size_ = 0; // With the entities expanded.
    bool is_parsing_ = false;
};

} // namespace calf::xml
