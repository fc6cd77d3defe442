#pragma once

#include <sqlite3.h>

#include "modules/module.h"

namespace calf {

struct SqliteModule {
    static constexpr const char* kName = "sqlite";

    CALF_LINKED(sqlite3_aggregate_context);
    CALF_LINKED(sqlite3_bind_blob64);
    CALF_LINKED(sqlite3_bind_int64);
    CALF_LINKED(sqlite3_bind_null);
    CALF_LINKED(sqlite3_bind_parameter_index);
    CALF_LINKED(sqlite3_bind_text64);
    CALF_LINKED(sqlite3_busy_timeout);
    CALF_LINKED(sqlite3_changes);
    CALF_LINKED(sqlite3_close_v2);
    CALF_LINKED(sqlite3_column_count);
    CALF_LINKED(sqlite3_column_decltype);
    CALF_LINKED(sqlite3_column_name);
    CALF_LINKED(sqlite3_column_table_name);
    CALF_LINKED(sqlite3_column_type);
    CALF_LINKED(sqlite3_column_value);
    CALF_LINKED(sqlite3_create_collation);
    CALF_LINKED(sqlite3_create_function);
    CALF_LINKED(sqlite3_errcode);
    CALF_LINKED(sqlite3_errmsg);
    CALF_LINKED(sqlite3_exec);
    CALF_LINKED(sqlite3_extended_result_codes);
    CALF_LINKED(sqlite3_finalize);
    CALF_LINKED(sqlite3_get_autocommit);
    CALF_LINKED(sqlite3_last_insert_rowid);
    CALF_LINKED(sqlite3_libversion);
    CALF_LINKED(sqlite3_open_v2);
    CALF_LINKED(sqlite3_prepare_v2);
    CALF_LINKED(sqlite3_progress_handler);
    CALF_LINKED(sqlite3_reset);
    CALF_LINKED(sqlite3_result_double);
    CALF_LINKED(sqlite3_result_error);
    CALF_LINKED(sqlite3_result_int64);
    CALF_LINKED(sqlite3_result_text64);
    CALF_LINKED(sqlite3_step);
    CALF_LINKED(sqlite3_stmt_busy);
    CALF_LINKED(sqlite3_stmt_readonly);
    CALF_LINKED(sqlite3_user_data);
    CALF_LINKED(sqlite3_value_blob);
    CALF_LINKED(sqlite3_value_bytes);
    CALF_LINKED(sqlite3_value_double);
    CALF_LINKED(sqlite3_value_int64);
    CALF_LINKED(sqlite3_value_text);
    CALF_LINKED(sqlite3_value_type);
    CALF_LINKED(sqlite3_vfs_find);
    CALF_LINKED(sqlite3_vfs_register);
};

} // namespace calf
