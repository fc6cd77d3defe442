/* For MINFO, whose tables are printed as plain text. */
#pragma once

#include "../../php.h"

static inline void php_info_print_table_row(int count, ...) {
    int column;
    va_list cells;
    va_start(cells, count);
    for (column = 0; column < count; ++column) {
        const char* cell = va_arg(cells, const char*);
        php_printf("%s%s", column > 0 ? " => " : "", cell != NULL ? cell : "no value");
    }
    va_end(cells);
    PUTS("\n");
}

#define php_info_print_table_header php_info_print_table_row
#define php_info_print_table_colspan_header(count, text) php_info_print_table_row(1, text)
#define php_info_print_table_start() PUTS("\n")
#define php_info_print_table_end() ((void)0) /* A table of text has no closing line. */
