#pragma once

#include <string_view>

namespace calf {

// The options that ask about the interpreter. Each is a script, whose one argument is the option's.
inline constexpr std::string_view kListExtensions = R"php(
    $names = get_loaded_extensions();
    natcasesort($names);
    echo "[PHP Modules]\n", implode("\n", $names), "\n\n[Zend Modules]\n\n";
)php";

inline constexpr std::string_view kShowInformation = "phpinfo();";

inline constexpr std::string_view kShowIniFile = R"php(
    $file = php_ini_loaded_file();
    echo 'Configuration File (php.ini) Path: "', PHP_CONFIG_FILE_PATH, "\"\n";
    echo 'Loaded Configuration File:         ', $file === false ? '(none)' : "\"$file\"", "\n";
    echo "Scan for additional .ini files in: (none)\nAdditional .ini files parsed:      (none)\n";
)php";

#define CALF_REFLECT(expression)            \
    "try { echo " expression ", PHP_EOL; }" \
    "catch (ReflectionException $error) { echo 'Exception: ', $error->getMessage(), PHP_EOL; exit(1); }"

inline constexpr std::string_view kReflectFunction =
    CALF_REFLECT("str_contains($argv[1], '::') ? ReflectionMethod::createFromMethodName($argv[1]) "
                 ": new ReflectionFunction($argv[1])");
inline constexpr std::string_view kReflectClass = CALF_REFLECT("new ReflectionClass($argv[1])");
inline constexpr std::string_view kReflectExtension = CALF_REFLECT("new ReflectionExtension($argv[1])");

#undef CALF_REFLECT

} // namespace calf
