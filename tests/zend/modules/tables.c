/* Keys and positions in tables, and reading numbers. */
#include "probe.h"

static void print_keys(HashTable* table) {
    HashPosition position;
    void* data;
    char* name;
    uint size;
    EACH_ELEMENT(table, data, position) {
        zend_hash_get_current_key_ex(table, &name, &size, NULL, 0, &position);
        php_printf("%s/%u=%d ", name, size, zend_hash_exists(table, name, size));
    }
    php_printf("\n");
}

PHP_FUNCTION(whole_keys) {
    HashTable table, copy;
    zend_hash_init(&table, 0, NULL, NULL, 0);
    zend_hash_add_empty_element(&table, "key1", 4);
    zend_hash_add_empty_element(&table, "key2", 4);
    zend_hash_add_empty_element(&table, "key1", 5);
    zend_hash_add_empty_element(&table, "key", 4);
    zend_hash_add_empty_element(&table, "key", 3);
    print_keys(&table);
    zend_hash_init(&copy, 0, NULL, NULL, 0);
    zend_hash_copy(&copy, &table, NULL, NULL, 1);
    zend_hash_del(&copy, "key1", 4);
    print_keys(&copy);
    zend_hash_destroy(&copy);
    zend_hash_destroy(&table);

    array_init(return_value);
    add_assoc_long_ex(return_value, "key1", 4, 1);
    add_assoc_long_ex(return_value, "key2", 4, 2);
}

typedef struct {
    HashTable table;
    long added;
} queue;

static void add_job(queue* jobs) {
    char name[24];
    if (jobs->added == 20) return;
    zend_hash_add(&jobs->table, name, slprintf(name, sizeof name, "job%ld", jobs->added) + 1, &jobs->added,
                  sizeof(long), NULL);
    ++jobs->added;
}

static void start_queue(queue* jobs) {
    zend_hash_init(&jobs->table, 0, NULL, NULL, 0);
    jobs->added = 0;
    while (jobs->added < 3)
        add_job(jobs);
}

static void end_queue(queue* jobs) {
    php_printf("and %d left\n", zend_hash_num_elements(&jobs->table));
    zend_hash_destroy(&jobs->table);
}

static void work_through(HashPosition* position) {
    queue jobs;
    long* job;
    char* name;
    uint size;
    start_queue(&jobs);
    zend_hash_internal_pointer_reset_ex(&jobs.table, position);
    while (zend_hash_get_current_data_ex(&jobs.table, (void**)&job, position) == SUCCESS) {
        php_printf("%ld ", *job);
        zend_hash_get_current_key_ex(&jobs.table, &name, &size, NULL, 0, position);
        zend_hash_move_forward_ex(&jobs.table, position);
        zend_hash_del(&jobs.table, name, size);
        add_job(&jobs);
    }
    end_queue(&jobs);
}

static int do_job(void* job, void* jobs) {
    php_printf("%ld ", *(long*)job);
    add_job((queue*)jobs);
    return ZEND_HASH_APPLY_REMOVE;
}

/* Each walk removes an element and appends one, so that the table closes its holes on the way. */
PHP_FUNCTION(walk_queues) {
    HashPosition position;
    queue jobs;
    work_through(&position);
    work_through(NULL);
    start_queue(&jobs);
    zend_hash_apply_with_argument(&jobs.table, do_job, &jobs);
    end_queue(&jobs);
}

PHP_FUNCTION(read_number) {
    char* text;
    int length;
    const char* end;
    TAKE("s", &text, &length);
    array_init(return_value);
    add_next_index_double(return_value, zend_strtod(text, &end));
    add_next_index_long(return_value, end - text);
}

/* clang-format off */
static const zend_function_entry functions[] = {
    PHP_FE(whole_keys, NULL)
    PHP_FE(walk_queues, NULL)
    PHP_FE(read_number, NULL)
    PHP_FE_END
};
/* clang-format on */

MODULE(tables, NULL, NULL)
