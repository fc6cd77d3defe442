#include <memory>

#include "library/standard/files/opening.h"
#include "modules/magic.h"
#include "runtime/binding/library.h"
#include "runtime/errors/thrown_warnings.h"
#include "runtime/loading/modules.h"
#include "runtime/model/upcalls.h"

namespace calf {
namespace fileinfo {
namespace {

// libmagic looks no further by default.
constexpr size_t kMostBytes = size_t{7} << 20;
// The others would have it run decompressors, or write to the terminal.
constexpr int64_t kKnownFlags = MAGIC_MIME | MAGIC_CONTINUE | MAGIC_RAW | MAGIC_APPLE | MAGIC_EXTENSION;

const MagicModule& magic() {
    return require_module<MagicModule>();
}

// The state of a finfo. Flags of 0 in a question mean its own.
class Guesser final : public NativeState {
public:
    // False after a warning.
    bool open(int64_t flags, std::optional<files::Path> database) {
        const char* path = database && *database->text() != '\0' ? database->local() : nullptr;
        flags_ = flags;
        rules_ = {magic().magic_open(MAGIC_NONE), magic().magic_close};
        if (magic().magic_load(rules_.get(), path) == 0) return true;
        rules_.reset();
        function_warning(R"(Failed to load magic database at "{}")", path != nullptr ? path : "");
        return false;
    }

    void construct(int64_t flags, std::optional<files::Path> database) {
        const WarningsThrown thrown("Exception");
        open(flags, database);
    }

    bool set_flags(int64_t flags) {
        flags_ = flags;
        return true;
    }

    Value of_text(std::string_view text, int64_t flags, files::Context /*context*/) {
        if (!rules_) throw_error("Invalid finfo object");
        magic().magic_setflags(rules_.get(), static_cast<int>((flags != 0 ? flags : flags_) & kKnownFlags));
        if (const char* answer = magic().magic_buffer(rules_.get(), text.data(), text.size())) return answer;
        const char* reason = magic().magic_error(rules_.get());
        function_warning("Failed identify data 0:{}", reason != nullptr ? reason : "");
        return false;
    }

    Value of_file(files::Path path, int64_t flags, files::Context context) {
        if (*path.text() == '\0') throw_value_error("Path must not be empty");
        const std::optional<files::FileStatus> status = files::path_status(path.text(), files::kQuietly);
        if (status && S_ISDIR(status->st_mode)) return "directory";
        const Ref<files::Stream> stream = files::open_stream(path, "rb", false, context);
        return stream ? of_text(*stream->read_all(kMostBytes), flags, context) : Value(false);
    }

private:
    std::unique_ptr<magic_set, void (*)(magic_t)> rules_{nullptr, nullptr};
    int64_t flags_ = 0;
};

Value open_guesser(int64_t flags, std::optional<files::Path> database) {
    const ObjectRef made = instantiate_builtin("finfo");
    return made->native<Guesser>().open(flags, database) ? Value(made) : Value(false);
}

bool close_guesser(Object& /*guesser*/) {
    return true;
}

bool set_flags(Object& guesser, int64_t flags) {
    return guesser.native<Guesser>().set_flags(flags);
}

Value guess_file(Object& guesser, files::Path path, int64_t flags, files::Context context) {
    return guesser.native<Guesser>().of_file(path, flags, context);
}

Value guess_text(Object& guesser, std::string_view text, int64_t flags, files::Context context) {
    return guesser.native<Guesser>().of_text(text, flags, context);
}

Value mime_content_type(Frame& frame, const Value& subject) {
    Guesser guesser;
    if (!guesser.open(MAGIC_MIME_TYPE, std::nullopt)) return false;
    if (subject.is_string()) return guesser.of_file(binding::Unpack<files::Path>::from(frame, 0), 0, {});
    if (!subject.is_resource())
        throw_argument_type_error(1, "must be of type resource|string, {} given", value_name(subject));
    files::Stream& stream = files::stream_argument(subject, 1);
    const std::optional<int64_t> position = stream.position();
    stream.rewind();
    const StringRef start = stream.read_all(kMostBytes);
    stream.seek(position.value_or(0), SEEK_SET);
    return guesser.of_text(*start, 0, {});
}

#define OPENING "(int $flags = FILEINFO_NONE, ?string $magic_database = null)"
#define OPTIONS ", int $flags = FILEINFO_NONE, $context = null): string|false"

constexpr Builtin kFunctions[] = {
    builtin<open_guesser>("finfo_open" OPENING ": finfo|false"),
    builtin<close_guesser>(
        "finfo_close(finfo $finfo): true "
        "#[Deprecated(since: '8.5', message: 'as finfo objects are freed automatically')]"),
    builtin<set_flags>("finfo_set_flags(finfo $finfo, int $flags): true"),
    builtin<guess_file>("finfo_file(finfo $finfo, string $filename" OPTIONS),
    builtin<guess_text>("finfo_buffer(finfo $finfo, string $string" OPTIONS),
    builtin<mime_content_type>("mime_content_type($filename): string|false"),
};

constexpr Builtin kMethods[] = {
    builtin<&Guesser::construct>("__construct" OPENING),
    builtin<&Guesser::of_file>("tentative file(string $filename" OPTIONS),
    builtin<&Guesser::of_text>("tentative buffer(string $string" OPTIONS),
    builtin<&Guesser::set_flags>("tentative set_flags(int $flags): true"),
};

#undef OPENING
#undef OPTIONS

constexpr BuiltinClass kClasses[] = {
    {.header = "class finfo",
     .methods = kMethods,
     .native = &kLayoutOf<Guesser>,
     .flags = BuiltinClass::kNotSerializable},
};

constexpr BuiltinConstant kConstants[] = {
    {"FILEINFO_NONE", int64_t{MAGIC_NONE}},
    {"FILEINFO_SYMLINK", int64_t{MAGIC_SYMLINK}},
    {"FILEINFO_MIME", int64_t{MAGIC_MIME}},
    {"FILEINFO_MIME_TYPE", int64_t{MAGIC_MIME_TYPE}},
    {"FILEINFO_MIME_ENCODING", int64_t{MAGIC_MIME_ENCODING}},
    {"FILEINFO_DEVICES", int64_t{MAGIC_DEVICES}},
    {"FILEINFO_CONTINUE", int64_t{MAGIC_CONTINUE}},
    {"FILEINFO_PRESERVE_ATIME", int64_t{MAGIC_PRESERVE_ATIME}},
    {"FILEINFO_RAW", int64_t{MAGIC_RAW}},
    {"FILEINFO_APPLE", int64_t{MAGIC_APPLE}},
    {"FILEINFO_EXTENSION", int64_t{MAGIC_EXTENSION}},
};

} // namespace
} // namespace fileinfo

void add_fileinfo_builtins(Library& library) {
    library.add("file types", fileinfo::kFunctions);
    library.add(fileinfo::kClasses);
    library.add(fileinfo::kConstants);
}

} // namespace calf
