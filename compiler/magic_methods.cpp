#include "compiler/magic_methods.h"

#include <algorithm>
#include <array>

#include "runtime/values/ascii.h"

namespace calf::compiler {
namespace {

using namespace may_be;

constexpr size_t kAnyCount = SIZE_MAX;
constexpr TypeMask kUnchecked = 0;
constexpr TypeMask kNoReturnType = kUndef;

struct MagicMethod {
    std::string_view name;
    size_t parameter_count;
    std::array<TypeMask, 2> parameter_types;
    TypeMask return_type;
    bool is_static = false;
    bool must_be_public = true;
};

constexpr MagicMethod kMagicMethods[] = {
    {"__construct", kAnyCount, {}, kNoReturnType, false, false},
    {"__destruct", 0, {}, kNoReturnType, false, false},
    {"__clone", 0, {}, kVoid, false, false},
    {"__get", 1, {kString}, kUnchecked},
    {"__set", 2, {kString}, kVoid},
    {"__unset", 1, {kString}, kVoid},
    {"__isset", 1, {kString}, kBool},
    {"__call", 2, {kString, kArray}, kUnchecked},
    {"__callStatic", 2, {kString, kArray}, kUnchecked, true},
    {"__toString", 0, {}, kString},
    {"__debugInfo", 0, {}, kArray | kNull},
    {"__serialize", 0, {}, kArray},
    {"__unserialize", 1, {kArray}, kVoid},
    {"__set_state", 1, {kArray}, kObject, true},
    {"__invoke", kAnyCount, {}, kUnchecked},
    {"__sleep", 0, {}, kArray},
    {"__wakeup", 0, {}, kVoid},
};

class SignatureCheck {
public:
    SignatureCheck(const Scope& scope, const FunctionDeclaration& method, const MagicMethod& rule)
        : file_(scope.file),
          method_(method),
          rule_(rule),
          name_(fmt::format("{}::{}()", scope.cls->name(), *method.name)) {}

    void run() const {
        if (rule_.parameter_count != kAnyCount) check_parameter_count();
        if (method_.modifiers.is_static != rule_.is_static) {
            file_.fail("Method {} {} be static", name_, rule_.is_static ? "must" : "cannot");
        }
        if (rule_.must_be_public && method_.modifiers.visibility != Visibility::Public) {
            file_.warn(Severity::Warning, "The magic method {} must have public visibility", name_);
        }
        check_parameter_types();
        check_return_type();
    }

private:
    void check_parameter_count() const {
        const size_t wanted = rule_.parameter_count;
        if (method_.parameters.size() - (method_.is_variadic() ? 1 : 0) != wanted) {
            if (wanted == 0) file_.fail("Method {} cannot take arguments", name_);
            file_.fail("Method {} must take exactly {} argument{}", name_, wanted, wanted == 1 ? "" : "s");
        }
        for (size_t i = 0; i < wanted; ++i) {
            if (method_.parameters[i].by_reference)
                file_.fail("Method {} cannot take arguments by reference", name_);
        }
    }

    void check_parameter_types() const {
        for (size_t i = 0; i < rule_.parameter_types.size(); ++i) {
            const TypeMask wanted = rule_.parameter_types[i];
            if (wanted == kUnchecked || (method_.parameters[i].type.plain_mask() & wanted)) continue;
            file_.fail("{}: Parameter #{} (${}) must be of type {} when declared", name_, i + 1,
                       *method_.parameters[i].name, TypeDeclaration{wanted}.to_string());
        }
    }

    void check_return_type() const {
        const TypeDeclaration& type = method_.return_type;
        if (!type.is_declared() || rule_.return_type == kUnchecked) return;
        if (rule_.return_type == kNoReturnType) file_.fail("Method {} cannot declare a return type", name_);

        const TypeMask objects = !type.classes.empty() || (type.mask & kStatic) ? kObject : 0;
        if (((type.mask & ~(kStatic | kNever)) | objects) & ~rule_.return_type) {
            file_.fail("{}: Return type must be {} when declared", name_,
                       TypeDeclaration{rule_.return_type}.to_string());
        }
    }

    const FileContext& file_;
    const FunctionDeclaration& method_;
    const MagicMethod& rule_;
    std::string name_;
};

} // namespace

void check_magic_method(const Scope& scope, const FunctionDeclaration& method) {
    if (!method.name->view().starts_with("__")) return;
    for (const MagicMethod& rule : kMagicMethods) {
        if (equals_ignoring_case(*method.name, rule.name)) SignatureCheck(scope, method, rule).run();
    }
}

} // namespace calf::compiler
