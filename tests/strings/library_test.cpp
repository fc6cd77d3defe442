#include "runtime/binding/library.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <string>

#include "runtime/binding/signature.h"
#include "runtime/classes/class_table.h"
#include "runtime/values/ascii.h"
#include "tests/support/harness.h"

namespace calf {
namespace {

using LibraryTest = RuntimeTest;

// What the call sequence can leave in a parameter's slot.
TypeMask possible_types(const Parameter& parameter) {
    TypeMask types = parameter.type.is_declared() ? parameter.type.mask : may_be::kAny;
    if (!parameter.type.classes.empty()) types |= may_be::kObject;
    if (parameter.by_reference) types = may_be::kReference | (parameter.prefers_reference ? types : 0);
    if (!parameter.default_text.empty()) types |= mask_of(parameter.default_value.type());
    return types;
}

void expect_unpackable(const Builtin& builtin, const ClassDeclaration* owner = nullptr) {
    SCOPED_TRACE(builtin.signature);
    FunctionDeclaration declaration;
    parse_signature(builtin.signature, declaration, owner);
    EXPECT_LE(builtin.accepted_types.size(), declaration.parameters.size());
    for (size_t index = 0; index < std::min(builtin.accepted_types.size(), declaration.parameters.size());
         ++index) {
        const Parameter& parameter = declaration.parameters[index];
        EXPECT_EQ(possible_types(parameter) & ~builtin.accepted_types[index], 0U) << parameter.name->view();
    }
}

TEST_F(LibraryTest, EachFunctionIsDeclaredOnceAndCanUnpackItsArguments) {
    std::set<std::string_view> names;
    for (const Library::Area& area : runtime().library->areas()) {
        for (const Builtin& function : area.functions) {
            const std::string_view name = function_name_in(function.signature);
            EXPECT_TRUE(names.insert(name).second) << name;
            EXPECT_EQ(lowercase(name), name);
            expect_unpackable(function);
        }
    }
}

TEST_F(LibraryTest, EachClassLinksAndItsMethodsCanUnpackTheirArguments) {
    for (const BuiltinClass* builtin : runtime().library->classes()) {
        SCOPED_TRACE(builtin->header);
        const Class* cls = find_class(class_name_in(builtin->header));
        ASSERT_NE(cls, nullptr);
        for (const Builtin& method : builtin->methods) {
            expect_unpackable(method, cls->declaration);
        }
    }
}

using SortedLines = std::map<std::string, std::string>;

std::string code_block(const SortedLines& lines) {
    std::string block = "```\n";
    for (const auto& [name, line] : lines) {
        block += line + "\n";
    }
    return block + "```\n";
}

std::string render_functions(const Library& library) {
    std::map<std::string_view, SortedLines> areas;
    for (const Library::Area& area : library.areas()) {
        for (const Builtin& function : area.functions) {
            areas[area.name][std::string(function_name_in(function.signature))] = function.signature;
        }
    }
    std::string page;
    for (const auto& [name, signatures] : areas) {
        page += fmt::format("\n### {}\n\n{}", name, code_block(signatures));
    }
    return page;
}

std::string render_classes(const Library& library) {
    SortedLines classes;
    for (const BuiltinClass* builtin : library.classes()) {
        std::string& text = classes[lowercase(class_name_in(builtin->header))] = builtin->header;
        for (const Builtin& method : builtin->methods) {
            text += fmt::format("\n    {}", method.signature);
        }
    }
    return "\n## Classes\n\n" + code_block(classes);
}

TEST_F(LibraryTest, TheManualListsEveryBuiltin) {
    const std::string path = CALF_SOURCE_ROOT "/docs/builtins.md";
    const std::string heading = "\n## Functions\n";
    std::ifstream file(path);
    const std::string page(std::istreambuf_iterator<char>(file), {});
    ASSERT_NE(page.find(heading), std::string::npos);

    const Library& library = *runtime().library;
    const std::string expected =
        page.substr(0, page.find(heading)) + heading + render_functions(library) + render_classes(library);
    if (std::getenv("CALF_UPDATE_DOCS") != nullptr) {
        std::ofstream(path) << expected;
        return;
    }
    EXPECT_TRUE(page == expected) << "Run this test with CALF_UPDATE_DOCS=1 to rewrite docs/builtins.md.";
}

} // namespace
} // namespace calf
