// XMLWriter's methods, each of which is also a function that takes the writer first.
#include <algorithm>
#include <array>

#include "library/standard/files/opening.h"
#include "library/xmlwriter/writer.h"
#include "runtime/binding/library.h"
#include "runtime/classes/construction.h"
#include "runtime/model/upcalls.h"

namespace calf {
namespace xmlwriter {
namespace {

constexpr char kElement[] = "element name";
constexpr char kAttribute[] = "attribute name";
constexpr char kTarget[] = "PI target";

// PHP counts the arguments as the function has them, even for a method.
const xmlChar* checked_name(const String& name, const char* kind, uint32_t number = 2) {
    if (lib().xmlValidateName(xml_text(name), 0) == 0) return xml_text(name);
    throw_argument_value_error(number, R"(must be a valid {}, "{}" given)", kind, name);
}

template <auto Function>
bool plain(Writer& writer) {
    return writer.call(lib().*Function);
}

template <auto Function>
bool with_text(Writer& writer, const String& text) {
    return writer.call(lib().*Function, xml_text(text));
}

template <auto Function, const char* Kind>
bool with_name(Writer& writer, const String& name) {
    return writer.call(lib().*Function, checked_name(name, Kind));
}

template <auto Function, const char* Kind>
bool with_name_and_text(Writer& writer, const String& name, const String& text) {
    return writer.call(lib().*Function, checked_name(name, Kind), xml_text(text));
}

template <auto Function, const char* Kind>
bool start_in_namespace(Writer& writer, const String* prefix, const String& name, const String* uri) {
    return writer.call(lib().*Function, xml_text(prefix), checked_name(name, Kind, 3), xml_text(uri));
}

bool set_indent(Writer& writer, bool indents) {
    return writer.call(lib().xmlTextWriterSetIndent, indents ? 1 : 0);
}

bool write_attribute_ns(Writer& writer, const String* prefix, const String& name, const String* uri,
                        const String& value) {
    return writer.call(lib().xmlTextWriterWriteAttributeNS, xml_text(prefix),
                       checked_name(name, kAttribute, 3), xml_text(uri), xml_text(value));
}

bool end_with(Writer& writer, const String* content) {
    return (content == nullptr || writer.call(lib().xmlTextWriterWriteString, xml_text(content))) &&
           writer.call(lib().xmlTextWriterEndElement);
}

bool write_element(Writer& writer, const String& name, const String* content) {
    return writer.call(lib().xmlTextWriterStartElement, checked_name(name, kElement)) &&
           end_with(writer, content);
}

bool write_element_ns(Writer& writer, const String* prefix, const String& name, const String* uri,
                      const String* content) {
    return start_in_namespace<&XmlModule::xmlTextWriterStartElementNS, kElement>(writer, prefix, name, uri) &&
           end_with(writer, content);
}

bool start_document(Writer& writer, const String* version, const String* encoding, const String* standalone) {
    const auto text = [](const String* given) { return given != nullptr ? given->c_str() : nullptr; };
    return writer.call(lib().xmlTextWriterStartDocument, text(version), text(encoding), text(standalone));
}

bool start_dtd(Writer& writer, const String& name, const String* public_id, const String* system_id) {
    return writer.call(lib().xmlTextWriterStartDTD, xml_text(name), xml_text(public_id), xml_text(system_id));
}

bool write_dtd(Writer& writer, const String& name, const String* public_id, const String* system_id,
               const String* content) {
    return writer.call(lib().xmlTextWriterWriteDTD, xml_text(name), xml_text(public_id), xml_text(system_id),
                       xml_text(content));
}

bool start_entity(Writer& writer, const String& name, bool is_parameter) {
    return writer.call(lib().xmlTextWriterStartDTDEntity, is_parameter ? 1 : 0,
                       checked_name(name, kAttribute));
}

bool write_entity(Writer& writer, const String& name, const String& content, bool is_parameter,
                  const String* public_id, const String* system_id, const String* notation) {
    return writer.call(lib().xmlTextWriterWriteDTDEntity, is_parameter ? 1 : 0, checked_name(name, kElement),
                       xml_text(public_id), xml_text(system_id), xml_text(notation), xml_text(content));
}

Value flush(Writer& writer, bool empties) {
    return writer.flush(empties);
}

Value output_memory(Writer& writer, bool empties) {
    const Value text = writer.flush(empties);
    return text.is_string() ? text : Value(String::empty());
}

bool open_memory(Writer& writer) {
    writer.open(nullptr);
    return true;
}

bool open_uri(Writer& writer, files::Path url) {
    if (*url.text() == '\0') throw_argument_value_error(1, "must not be empty");
    files::OpenRequest request{url.text(), "wb", 0, files::Context().resolve()};
    const Ref<files::Stream> stream = files::open_stream(request);
    if (stream) {
        writer.open(stream);
    } else {
        function_warning("Unable to resolve file path");
    }
    return static_cast<bool>(stream);
}

// Of the class that a static method is called on.
template <typename Open>
ObjectRef make_writer(const Frame& frame, Open open) {
    return instantiate_with(*frame.called_class(), [&](Object& made) {
        if (made.cls().magic.construct != nullptr) bound_method(made, *made.cls().magic.construct)();
        open(made.native<Writer>());
    });
}

ObjectRef to_memory(Frame& frame) {
    return make_writer(frame, open_memory);
}

ObjectRef to_stream(Frame& frame, files::Stream& stream) {
    return make_writer(frame, [&](Writer& writer) { writer.open(stream); });
}

ObjectRef to_uri(Frame& frame, files::Path url) {
    return make_writer(frame, [&](Writer& writer) {
        if (!open_uri(writer, url)) throw_argument_value_error(1, "must resolve to a valid file path");
    });
}

ObjectRef make_memory_writer() {
    ObjectRef made = instantiate_builtin("XMLWriter");
    open_memory(made->native<Writer>());
    return made;
}

Value make_uri_writer(files::Path url) {
    const ObjectRef made = instantiate_builtin("XMLWriter");
    return open_uri(made->native<Writer>(), url) ? Value(made) : Value(false);
}

template <auto Operation>
struct Forms;

template <typename Result, typename... Parameters, Result (*Operation)(Writer&, Parameters...)>
struct Forms<Operation> {
    static Result function(Object& writer, Parameters... arguments) {
        return Operation(writer.native<Writer>(), arguments...);
    }
    static Result method(This self, Parameters... arguments) { return function(self.object, arguments...); }
};

struct Operation {
    Builtin method;
    Builtin function;
};

#define WRITER(name) &XmlModule::xmlTextWriter##name
#define BOTH(method_name, function_name, rest, ...)                                                       \
    {                                                                                                     \
        builtin<Forms<__VA_ARGS__>::method>("tentative " method_name "(" rest),                           \
            builtin<Forms<__VA_ARGS__>::function>("xmlwriter_" function_name "(XMLWriter $writer, " rest) \
    }

constexpr Operation kOperations[] = {
    BOTH("setIndent", "set_indent", "bool $enable): bool", set_indent),
    BOTH("setIndentString", "set_indent_string", "string $indentation): bool",
         with_text<WRITER(SetIndentString)>),
    BOTH("startComment", "start_comment", "): bool", plain<WRITER(StartComment)>),
    BOTH("endComment", "end_comment", "): bool", plain<WRITER(EndComment)>),
    BOTH("startAttribute", "start_attribute", "string $name): bool",
         with_name<WRITER(StartAttribute), kAttribute>),
    BOTH("endAttribute", "end_attribute", "): bool", plain<WRITER(EndAttribute)>),
    BOTH("writeAttribute", "write_attribute", "string $name, string $value): bool",
         with_name_and_text<WRITER(WriteAttribute), kAttribute>),
    BOTH("startAttributeNs", "start_attribute_ns", "?string $prefix, string $name, ?string $namespace): bool",
         start_in_namespace<WRITER(StartAttributeNS), kAttribute>),
    BOTH("writeAttributeNs", "write_attribute_ns",
         "?string $prefix, string $name, ?string $namespace, string $value): bool", write_attribute_ns),
    BOTH("startElement", "start_element", "string $name): bool", with_name<WRITER(StartElement), kElement>),
    BOTH("endElement", "end_element", "): bool", plain<WRITER(EndElement)>),
    BOTH("fullEndElement", "full_end_element", "): bool", plain<WRITER(FullEndElement)>),
    BOTH("startElementNs", "start_element_ns", "?string $prefix, string $name, ?string $namespace): bool",
         start_in_namespace<WRITER(StartElementNS), kElement>),
    BOTH("writeElement", "write_element", "string $name, ?string $content = null): bool", write_element),
    BOTH("writeElementNs", "write_element_ns",
         "?string $prefix, string $name, ?string $namespace, ?string $content = null): bool",
         write_element_ns),
    BOTH("startPi", "start_pi", "string $target): bool", with_name<WRITER(StartPI), kTarget>),
    BOTH("endPi", "end_pi", "): bool", plain<WRITER(EndPI)>),
    BOTH("writePi", "write_pi", "string $target, string $content): bool",
         with_name_and_text<WRITER(WritePI), kTarget>),
    BOTH("startCdata", "start_cdata", "): bool", plain<WRITER(StartCDATA)>),
    BOTH("endCdata", "end_cdata", "): bool", plain<WRITER(EndCDATA)>),
    BOTH("writeCdata", "write_cdata", "string $content): bool", with_text<WRITER(WriteCDATA)>),
    BOTH("text", "text", "string $content): bool", with_text<WRITER(WriteString)>),
    BOTH("writeRaw", "write_raw", "string $content): bool", with_text<WRITER(WriteRaw)>),
    BOTH("startDocument", "start_document",
         "?string $version = '1.0', ?string $encoding = null, ?string $standalone = null): bool",
         start_document),
    BOTH("endDocument", "end_document", "): bool", plain<WRITER(EndDocument)>),
    BOTH("writeComment", "write_comment", "string $content): bool", with_text<WRITER(WriteComment)>),
    BOTH("startDtd", "start_dtd",
         "string $qualifiedName, ?string $publicId = null, ?string $systemId = null): bool", start_dtd),
    BOTH("endDtd", "end_dtd", "): bool", plain<WRITER(EndDTD)>),
    BOTH("writeDtd", "write_dtd",
         "string $name, ?string $publicId = null, ?string $systemId = null, "
         "?string $content = null): bool",
         write_dtd),
    BOTH("startDtdElement", "start_dtd_element", "string $qualifiedName): bool",
         with_name<WRITER(StartDTDElement), kElement>),
    BOTH("endDtdElement", "end_dtd_element", "): bool", plain<WRITER(EndDTDElement)>),
    BOTH("writeDtdElement", "write_dtd_element", "string $name, string $content): bool",
         with_name_and_text<WRITER(WriteDTDElement), kElement>),
    BOTH("startDtdAttlist", "start_dtd_attlist", "string $name): bool",
         with_name<WRITER(StartDTDAttlist), kElement>),
    BOTH("endDtdAttlist", "end_dtd_attlist", "): bool", plain<WRITER(EndDTDAttlist)>),
    BOTH("writeDtdAttlist", "write_dtd_attlist", "string $name, string $content): bool",
         with_name_and_text<WRITER(WriteDTDAttlist), kElement>),
    BOTH("startDtdEntity", "start_dtd_entity", "string $name, bool $isParam): bool", start_entity),
    BOTH("endDtdEntity", "end_dtd_entity", "): bool", plain<WRITER(EndDTDEntity)>),
    BOTH("writeDtdEntity", "write_dtd_entity",
         "string $name, string $content, bool $isParam = false, ?string $publicId = null, "
         "?string $systemId = null, ?string $notationData = null): bool",
         write_entity),
    BOTH("outputMemory", "output_memory", "bool $flush = true): string", output_memory),
    BOTH("flush", "flush", "bool $empty = true): string|int", flush),
};

#undef BOTH
#undef WRITER

constexpr Builtin kOpeningMethods[] = {
    builtin<Forms<open_uri>::method>("tentative openUri(string $uri): bool"),
    builtin<to_uri>("static toUri(string $uri): static"),
    builtin<Forms<open_memory>::method>("tentative openMemory(): bool"),
    builtin<to_memory>("static toMemory(): static"),
    builtin<to_stream>("static toStream($stream): static"),
};

constexpr Builtin kOpeningFunctions[] = {
    builtin<make_uri_writer>("xmlwriter_open_uri(string $uri): XMLWriter|false"),
    builtin<make_memory_writer>("xmlwriter_open_memory(): XMLWriter|false"),
};

template <size_t Size>
constexpr auto with_operations(const Builtin (&opening)[Size], Builtin Operation::*form) {
    std::array<Builtin, Size + std::size(kOperations)> all;
    auto end = std::copy_n(opening, Size, all.begin());
    for (const Operation& operation : kOperations) {
        *end++ = operation.*form;
    }
    return all;
}

constexpr auto kMethods = with_operations(kOpeningMethods, &Operation::method);
constexpr auto kFunctions = with_operations(kOpeningFunctions, &Operation::function);

constexpr BuiltinClass kClasses[] = {
    {.header = "class XMLWriter", .methods = kMethods, .native = &kLayoutOf<Writer>}};

} // namespace
} // namespace xmlwriter

void add_xmlwriter_builtins(Library& library) {
    library.add("XML", xmlwriter::kFunctions);
    library.add(xmlwriter::kClasses);
}

} // namespace calf
