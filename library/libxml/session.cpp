#include "library/libxml/session.h"

#include <algorithm>
#include <mutex>

#include "library/standard/files/opening.h"
#include "runtime/loading/modules.h"
#include "runtime/model/runtime.h"

namespace calf::libxml {
namespace {

// A document of nothing but errors must not fill the memory with them.
constexpr size_t kMostProblems = 10'000;
constexpr ptrdiff_t kExcerptWidth = 80;

// A host may use libxml2 itself, and the loader is one for the process.
xmlExternalEntityLoader hosts_loader = nullptr;

std::string_view origin_of(int domain) {
    switch (domain) {
    case XML_FROM_PARSER:
        return "parser ";
    case XML_FROM_NAMESPACE:
        return "namespace ";
    case XML_FROM_DTD:
    case XML_FROM_VALID:
        return "validity ";
    case XML_FROM_HTML:
        return "HTML parser ";
    case XML_FROM_IO:
        return "I/O ";
    default:
        return "";
    }
}

// Before 2.14, libxml2 complains of <section> and of a bare &.
bool is_about_html5(const xmlError& error) {
    return error.domain == XML_FROM_HTML &&
           (error.code == XML_HTML_UNKNOWN_TAG || error.code == XML_ERR_ENTITYREF_SEMICOL_MISSING ||
            error.code == XML_ERR_NAME_REQUIRED);
}

bool is_line_end(xmlChar byte) {
    return byte == '\n' || byte == '\r';
}

std::string excerpt_of(const xmlParserInput& input) {
    const xmlChar* start = input.cur;
    while (start > input.base && is_line_end(*start)) {
        --start;
    }
    const xmlChar* earliest = start - std::min(start - input.base, kExcerptWidth);
    while (start > earliest && !is_line_end(start[-1])) {
        --start;
    }
    const std::string line(
        start, std::find_if(start, start + std::min(input.end - start, kExcerptWidth), is_line_end));
    std::string margin = line.substr(0, std::min(input.cur - start, kExcerptWidth - 1));
    std::replace_if(
        margin.begin(), margin.end(), [](char byte) { return byte != '\t'; }, ' ');
    return line + "\n" + margin + "^";
}

void warn_verbosely(const Problem& problem, std::string_view message) {
    std::string place;
    if (problem.is_from_parser && problem.line != 0) {
        place = problem.file.empty() ? fmt::format("Entity: line {}: ", problem.line)
                                     : fmt::format("{}:{}: ", problem.file, problem.line);
    }
    const char* level = problem.level == XML_ERR_WARNING ? "warning" : "error";
    if (problem.origin.empty()) return function_warning("{}", message);
    function_warning("{}{}{} : {}", place, problem.origin, level, message);
    if (problem.excerpt.empty()) return;
    const size_t line_end = problem.excerpt.find('\n');
    function_warning("{}", problem.excerpt.substr(0, line_end));
    function_warning("{}", problem.excerpt.substr(line_end + 1));
}

void warn_of(const Problem& problem, const SessionOptions& options) {
    const bool is_warning = problem.level == XML_ERR_WARNING;
    const int silencer = is_warning ? XML_PARSE_NOWARNING | XML_PARSE_NOERROR : XML_PARSE_NOERROR;
    if (options.style == SessionOptions::Style::Silent || (options.parser_options & silencer) != 0) return;
    const std::string message = problem.message.substr(0, problem.message.find_last_not_of('\n') + 1);
    if (options.style == SessionOptions::Style::Verbose || problem.origin == "I/O ") {
        warn_verbosely(problem, message);
    } else if (problem.is_from_parser) {
        calf::report(is_warning ? Severity::Notice : Severity::Warning,
                     fmt::format("{}(): {} in {}, line: {}", running_function_name(), message,
                                 problem.file.empty() ? "Entity" : problem.file, problem.line));
    } else {
        function_warning("{}", message);
    }
}

files::StreamContext* stream_context() {
    const Value& context = runtime().state<Shared>().stream_context;
    return context.is_resource() ? dynamic_cast<files::StreamContext*>(&context.as<Resource>()) : nullptr;
}

// libxml2 escapes the URLs that it puts together.
StringRef read_linked_file(const char* url) {
    const Owned<xmlChar> plain =
        own_text(reinterpret_cast<xmlChar*>(lib().xmlURIUnescapeString(url, 0, nullptr)));
    return read_file(*String::make(view_of(plain.get())));
}

StringRef ask_entity_loader(Callable loader, const char* url, const char* public_id, xmlParserCtxt& parser) {
    ArrayRef facts = Array::make_hash(4);
    facts->set("directory", string_or_null(xml_text(parser.directory)));
    facts->set("intSubName", string_or_null(parser.intSubName));
    facts->set("extSubURI", string_or_null(parser.extSubURI));
    facts->set("extSubSystem", string_or_null(parser.extSubSystem));
    const Value answer = loader(string_or_null(xml_text(public_id)), string_or_null(xml_text(url)), facts);
    if (!answer.is_resource()) return answer.is_null() ? nullptr : read_file(*to_string(answer));
    files::Stream* stream = files::as_open_stream(answer.as<Resource>());
    return stream != nullptr ? stream->read_all() : nullptr;
}

// The parser of a DTD or an entity is at work already, or is made by one that is.
bool asks_for_entity(const xmlParserCtxt& parser) {
    return parser.input != nullptr || parser.input_id > 1;
}

xmlParserInput* make_input(xmlParserCtxt& parser, const char* url, std::string_view text) {
    xmlParserInputBuffer* buffer = lib().xmlParserInputBufferCreateMem(
        text.data(), static_cast<int>(text.size()), XML_CHAR_ENCODING_NONE);
    xmlParserInput* input = lib().xmlNewIOInputStream(&parser, buffer, XML_CHAR_ENCODING_NONE);
    if (input != nullptr) input->filename = reinterpret_cast<char*>(lib().xmlStrdup(xml_text(url)));
    return input;
}

} // namespace

const XmlModule& lib() {
    return require_module<XmlModule>();
}

int size_argument(std::string_view text, uint32_t number) {
    if (text.size() > INT_MAX) throw_argument_value_error(number, "is too long");
    return static_cast<int>(text.size());
}

Session::Session(const SessionOptions& options, std::vector<Problem>& problems)
    : options_(options), problems_(problems) {
    static std::once_flag is_set_up;
    std::call_once(is_set_up, [] {
        lib().xmlInitParser();
        hosts_loader = lib().xmlGetExternalEntityLoader();
        lib().xmlSetExternalEntityLoader(load);
    });
    lib().set_error_handler({note_error, this});
}

Session::~Session() {
    lib().set_error_handler(outer_);
}

const Session* Session::current() {
    const XmlModule::ErrorHandler handler = lib().error_handler();
    return handler.function == note_error ? static_cast<const Session*>(handler.context) : nullptr;
}

void Session::add_problem(Problem problem) {
    std::vector<Problem>& problems = current()->problems_;
    if (problems.size() < kMostProblems) problems.push_back(std::move(problem));
}

void Session::add_load_failure(std::string_view subject) {
    add_problem({.level = XML_ERR_WARNING,
                 .code = XML_IO_LOAD_ERROR,
                 .message = fmt::format("failed to load {}\n", subject),
                 .origin = "I/O "});
}

void Session::note_error(void* /*session*/, XmlError* error) {
    if (is_about_html5(*error)) return;
    Problem problem{.level = error->level,
                    .code = error->code,
                    .line = error->line,
                    .column = error->int2,
                    .message = std::string(view_of(xml_text(error->message))),
                    .file = std::string(view_of(xml_text(error->file))),
                    .origin = origin_of(error->domain)};
    const auto* parser = problem.origin.empty() ? nullptr : static_cast<const xmlParserCtxt*>(error->ctxt);
    problem.is_from_parser = parser != nullptr && parser->input != nullptr && parser->input->cur != nullptr;
    if (problem.is_from_parser) problem.excerpt = excerpt_of(*parser->input);
    add_problem(std::move(problem));
}

xmlParserInput* Session::load(const char* url, const char* public_id, xmlParserCtxt* parser) {
    const Session* session = current();
    if (session == nullptr) return hosts_loader(url, public_id, parser);
    StringRef text;
    guarded([&] {
        const Shared& shared = runtime().state<Shared>();
        if (parser == nullptr || !shared.loads_files) return;
        if (shared.entity_loader) {
            text = ask_entity_loader(*shared.entity_loader, url, public_id, *parser);
        } else if (url != nullptr && session->options_.follows_links && !asks_for_entity(*parser)) {
            text = read_linked_file(url);
        }
    });
    if (text && text->size() <= INT_MAX) return make_input(*parser, url, *text);
    add_load_failure(fmt::format(R"(external entity "{}")", view_of(xml_text(url))));
    return nullptr;
}

void Session::report(const SessionOptions& options, const std::vector<Problem>& problems) {
    check_pending();
    for (const Problem& problem : problems) {
        Shared& shared = runtime().state<Shared>();
        shared.last_problem = problem;
        if (shared.keeps_problems) {
            heap().check_room(shared.problems.size() * sizeof(Problem));
            shared.problems.push_back(problem);
        } else {
            warn_of(problem, options);
        }
    }
    check_pending();
}

StringRef read_file(const String& url) {
    if (url.is_empty() || !runtime().state<Shared>().loads_files) return nullptr;
    files::OpenRequest request{url.c_str(), "rb", 0, files::Context{stream_context()}.resolve()};
    const Ref<files::Stream> stream = files::open_stream(request);
    return stream ? stream->read_all() : nullptr;
}

bool write_file(const String& url, std::string_view contents) {
    const Ref<files::Stream> stream =
        files::open_stream(files::Path(url.c_str()), "wb", false, {stream_context()});
    return stream && (contents.empty() || stream->write(contents) == contents.size());
}

} // namespace calf::libxml
