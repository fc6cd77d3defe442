// The libxml_*() functions.
#include <algorithm>

#include "library/libxml/session.h"
#include "library/standard/files/arguments.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_table.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace libxml {
namespace {

Shared& shared() {
    return runtime().state<Shared>();
}

ObjectRef make_error(const Problem& problem) {
    ObjectRef error = Object::make(builtin_class("LibXMLError"));
    const Value fields[] = {problem.level,   problem.code, problem.column,
                            problem.message, problem.file, problem.line};
    std::ranges::copy(fields, error->slots());
    return error;
}

bool use_internal_errors(std::optional<bool> wanted) {
    const bool before = shared().keeps_problems;
    shared().keeps_problems = wanted.value_or(before);
    if (!shared().keeps_problems) shared().problems.clear();
    return before;
}

Value last_error() {
    return shared().last_problem ? Value(make_error(*shared().last_problem)) : Value(false);
}

ArrayRef list_errors() {
    ArrayRef errors = Array::make();
    for (const Problem& problem : shared().problems) {
        errors->append(make_error(problem));
    }
    return errors;
}

void clear_errors() {
    shared().problems.clear();
    shared().last_problem.reset();
}

bool disable_entity_loader(bool disables) {
    return !std::exchange(shared().loads_files, !disables);
}

bool set_entity_loader(Frame& frame, std::optional<Callable> loader) {
    shared().entity_loader = std::move(loader);
    shared().given_entity_loader = frame.slots()[0];
    return true;
}

Value entity_loader() {
    return shared().given_entity_loader;
}

void set_streams_context(const Value& context) {
    files::any_resource_argument(context, 1);
    files::context_argument(context, 1);
    shared().stream_context = context;
}

constexpr Builtin kFunctions[] = {
    builtin<set_streams_context>("libxml_set_streams_context($context): void"),
    builtin<use_internal_errors>("libxml_use_internal_errors(?bool $use_errors = null): bool"),
    builtin<last_error>("libxml_get_last_error(): LibXMLError|false"),
    builtin<list_errors>("libxml_get_errors(): array"),
    builtin<clear_errors>("libxml_clear_errors(): void"),
    builtin<disable_entity_loader>(
        "libxml_disable_entity_loader(bool $disable = true): bool #[Deprecated(since: '8.0', "
        "message: 'as external entity loading is disabled by default')]"),
    builtin<set_entity_loader>("libxml_set_external_entity_loader(?callable $resolver_function): true"),
    builtin<entity_loader>("libxml_get_external_entity_loader(): ?callable"),
};

constexpr BuiltinClass kClasses[] = {{
    .header = "class LibXMLError",
    .members = "int $level; int $code; int $column; string $message; string $file; int $line;",
}};

Value loaded_version() {
    return lib().loaded_version();
}

constexpr int64_t kNoExternalEntities = 1 << 23; // From libxml2 2.13.

constexpr BuiltinConstant kConstants[] = {
    {"LIBXML_VERSION", int64_t{LIBXML_VERSION}},
    {"LIBXML_DOTTED_VERSION", std::string_view(LIBXML_DOTTED_VERSION)},
    {"LIBXML_LOADED_VERSION", loaded_version},
    {"LIBXML_RECOVER", int64_t{XML_PARSE_RECOVER}},
    {"LIBXML_NOENT", int64_t{XML_PARSE_NOENT}},
    {"LIBXML_NO_XXE", kNoExternalEntities},
    {"LIBXML_DTDLOAD", int64_t{XML_PARSE_DTDLOAD}},
    {"LIBXML_DTDATTR", int64_t{XML_PARSE_DTDATTR}},
    {"LIBXML_DTDVALID", int64_t{XML_PARSE_DTDVALID}},
    {"LIBXML_NOERROR", int64_t{XML_PARSE_NOERROR}},
    {"LIBXML_NOWARNING", int64_t{XML_PARSE_NOWARNING}},
    {"LIBXML_NOBLANKS", int64_t{XML_PARSE_NOBLANKS}},
    {"LIBXML_XINCLUDE", int64_t{XML_PARSE_XINCLUDE}},
    {"LIBXML_NSCLEAN", int64_t{XML_PARSE_NSCLEAN}},
    {"LIBXML_NOCDATA", int64_t{XML_PARSE_NOCDATA}},
    {"LIBXML_NONET", int64_t{XML_PARSE_NONET}},
    {"LIBXML_PEDANTIC", int64_t{XML_PARSE_PEDANTIC}},
    {"LIBXML_COMPACT", int64_t{XML_PARSE_COMPACT}},
    {"LIBXML_NOXMLDECL", int64_t{XML_SAVE_NO_DECL}},
    {"LIBXML_PARSEHUGE", int64_t{XML_PARSE_HUGE}},
    {"LIBXML_BIGLINES", int64_t{XML_PARSE_BIG_LINES}},
    {"LIBXML_NOEMPTYTAG", int64_t{XML_SAVE_NO_EMPTY}},
    {"LIBXML_SCHEMA_CREATE", int64_t{XML_SCHEMA_VAL_VC_I_CREATE}},
    {"LIBXML_HTML_NOIMPLIED", int64_t{HTML_PARSE_NOIMPLIED}},
    {"LIBXML_HTML_NODEFDTD", int64_t{HTML_PARSE_NODEFDTD}},
    {"LIBXML_ERR_NONE", int64_t{XML_ERR_NONE}},
    {"LIBXML_ERR_WARNING", int64_t{XML_ERR_WARNING}},
    {"LIBXML_ERR_ERROR", int64_t{XML_ERR_ERROR}},
    {"LIBXML_ERR_FATAL", int64_t{XML_ERR_FATAL}},
};

} // namespace
} // namespace libxml

void add_libxml_builtins(Library& library) {
    library.add("XML", libxml::kFunctions);
    library.add(libxml::kClasses);
    library.add(libxml::kConstants);
}

} // namespace calf
