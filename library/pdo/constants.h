#pragma once

#include <string_view>

// The constants of the classes PDO and Pdo\Sqlite.
namespace calf::pdo {

inline constexpr std::string_view kConstants = R"php(
    const PARAM_NULL = 0; const PARAM_BOOL = 5; const PARAM_INT = 1; const PARAM_STR = 2;
    const PARAM_LOB = 3; const PARAM_STMT = 4; const PARAM_INPUT_OUTPUT = 2147483648;
    const PARAM_STR_NATL = 1073741824; const PARAM_STR_CHAR = 536870912;
    const FETCH_DEFAULT = 0; const FETCH_LAZY = 1; const FETCH_ASSOC = 2; const FETCH_NUM = 3;
    const FETCH_BOTH = 4; const FETCH_OBJ = 5; const FETCH_BOUND = 6; const FETCH_COLUMN = 7;
    const FETCH_CLASS = 8; const FETCH_INTO = 9; const FETCH_FUNC = 10; const FETCH_GROUP = 32;
    const FETCH_UNIQUE = 64; const FETCH_KEY_PAIR = 12; const FETCH_CLASSTYPE = 128;
    const FETCH_PROPS_LATE = 256; const FETCH_NAMED = 11;
    const ATTR_AUTOCOMMIT = 0; const ATTR_PREFETCH = 1; const ATTR_TIMEOUT = 2; const ATTR_ERRMODE = 3;
    const ATTR_SERVER_VERSION = 4; const ATTR_CLIENT_VERSION = 5; const ATTR_SERVER_INFO = 6;
    const ATTR_CONNECTION_STATUS = 7; const ATTR_CASE = 8; const ATTR_CURSOR_NAME = 9;
    const ATTR_CURSOR = 10; const ATTR_ORACLE_NULLS = 11; const ATTR_PERSISTENT = 12;
    const ATTR_STATEMENT_CLASS = 13; const ATTR_FETCH_TABLE_NAMES = 14;
    const ATTR_FETCH_CATALOG_NAMES = 15; const ATTR_DRIVER_NAME = 16; const ATTR_STRINGIFY_FETCHES = 17;
    const ATTR_MAX_COLUMN_LEN = 18; const ATTR_EMULATE_PREPARES = 20; const ATTR_DEFAULT_FETCH_MODE = 19;
    const ATTR_DEFAULT_STR_PARAM = 21;
    const ERRMODE_SILENT = 0; const ERRMODE_WARNING = 1; const ERRMODE_EXCEPTION = 2;
    const CASE_NATURAL = 0; const CASE_LOWER = 2; const CASE_UPPER = 1;
    const NULL_NATURAL = 0; const NULL_EMPTY_STRING = 1; const NULL_TO_STRING = 2;
    const ERR_NONE = '00000';
    const FETCH_ORI_NEXT = 0; const FETCH_ORI_PRIOR = 1; const FETCH_ORI_FIRST = 2;
    const FETCH_ORI_LAST = 3; const FETCH_ORI_ABS = 4; const FETCH_ORI_REL = 5;
    const CURSOR_FWDONLY = 0; const CURSOR_SCROLL = 1;
    const SQLITE_DETERMINISTIC = 2048
        #[Deprecated(since: '8.5', message: 'use Pdo\\Sqlite::DETERMINISTIC instead')];
    const SQLITE_ATTR_OPEN_FLAGS = 1000
        #[Deprecated(since: '8.5', message: 'use Pdo\\Sqlite::ATTR_OPEN_FLAGS instead')];
    const SQLITE_OPEN_READONLY = 1
        #[Deprecated(since: '8.5', message: 'use Pdo\\Sqlite::OPEN_READONLY instead')];
    const SQLITE_OPEN_READWRITE = 2
        #[Deprecated(since: '8.5', message: 'use Pdo\\Sqlite::OPEN_READWRITE instead')];
    const SQLITE_OPEN_CREATE = 4
        #[Deprecated(since: '8.5', message: 'use Pdo\\Sqlite::OPEN_CREATE instead')];
    const SQLITE_ATTR_READONLY_STATEMENT = 1001
        #[Deprecated(since: '8.5', message: 'use Pdo\\Sqlite::ATTR_READONLY_STATEMENT instead')];
    const SQLITE_ATTR_EXTENDED_RESULT_CODES = 1002
        #[Deprecated(since: '8.5', message: 'use Pdo\\Sqlite::ATTR_EXTENDED_RESULT_CODES instead')];
)php";

inline constexpr std::string_view kSqliteConstants = R"php(
    const DETERMINISTIC = 2048;
    const OPEN_READONLY = 1; const OPEN_READWRITE = 2; const OPEN_CREATE = 4;
    const ATTR_OPEN_FLAGS = 1000; const ATTR_READONLY_STATEMENT = 1001;
    const ATTR_EXTENDED_RESULT_CODES = 1002; const ATTR_BUSY_STATEMENT = 1003;
    const ATTR_TRANSACTION_MODE = 1005;
    const TRANSACTION_MODE_DEFERRED = 0; const TRANSACTION_MODE_IMMEDIATE = 1;
    const TRANSACTION_MODE_EXCLUSIVE = 2;
)php";

} // namespace calf::pdo
