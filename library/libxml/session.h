#pragma once

#include <optional>
#include <string>
#include <vector>

#include "library/libxml/api.h"
#include "runtime/errors/guarded.h"
#include "runtime/model/callable.h"

// No exception may pass through libxml2, and it must read nothing by itself. So each call that can fail or
// load runs in a session, which keeps its errors for afterwards and opens its files.
namespace calf::libxml {

struct Problem {
    int level = XML_ERR_ERROR;
    int code = 0;
    int line = 0;
    int column = 0;
    std::string message;
    std::string file;
    bool is_from_parser = false;
    std::string_view origin; // Such as "parser " or "I/O ".
    std::string excerpt;     // The line of input, and one with a caret.
};

// What the libxml_*() functions set and read.
struct Shared {
    bool keeps_problems = false;
    std::vector<Problem> problems;
    std::optional<Problem> last_problem;
    bool loads_files = true;
    std::optional<Callable> entity_loader;
    Value given_entity_loader;
    Value stream_context;
};

struct SessionOptions {
    // DOM gives the parser's errors on one line each, and the other extensions as libxml2 prints them.
    enum class Style : uint8_t { Dom, Verbose, Silent };

    Style style = Style::Dom;
    int parser_options = 0;
    bool follows_links = false; // To the schemas and included documents that one names. Never to an entity.
};

class Session {
public:
    Session(const Session&) = delete;

    // Gives what `work` returns, which must free itself, after reporting the problems as PHP does.
    template <typename Work>
    static auto run(const SessionOptions& options, Work work) {
        std::vector<Problem> problems;
        auto result = [&] {
            const Session session(options, problems);
            return work();
        }();
        report(options, problems);
        return result;
    }

    // For a problem that calf finds itself.
    static void add_problem(Problem problem);
    static void add_load_failure(std::string_view subject);

private:
    Session(const SessionOptions& options, std::vector<Problem>& problems);
    ~Session();

    static const Session* current();
    static void note_error(void* session, XmlError* error);
    static xmlParserInput* load(const char* url, const char* public_id, xmlParserCtxt* parser);
    static void report(const SessionOptions& options, const std::vector<Problem>& problems);

    const SessionOptions& options_;
    std::vector<Problem>& problems_;
    const XmlModule::ErrorHandler outer_ = lib().error_handler();
    SuspensionBan ban_; // libxml2 keeps its handler for each thread.
};

// The file that an argument names, through any wrapper. Null if it cannot be read.
StringRef read_file(const String& url);
// False after a warning.
bool write_file(const String& url, std::string_view contents);

} // namespace calf::libxml
