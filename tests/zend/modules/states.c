/* Counts, flags, sharing and copying. */
#include "probe.h"

static zval* kept;

static void describe(zval* result, zval* box) {
    char* text;
    spprintf(&text, 0, "%u%s", Z_REFCOUNT_P(box), Z_ISREF_P(box) ? "&" : "");
    ZVAL_STRING(result, text, 0);
}

/* Takes a new box through the steps. The result has an element for each of its owners, and then its state. */
PHP_FUNCTION(state_after) {
    char* steps;
    int length;
    zend_uint owners;
    zval *box, *other, *state;
    TAKE("s", &steps, &length);
    MAKE_STD_ZVAL(box);
    ZVAL_LONG(box, 1);
    for (; *steps != '\0'; ++steps) {
        if (*steps == '+') Z_ADDREF_P(box);
        if (*steps == '-') zval_ptr_dtor(&box);
        if (*steps == '&') Z_SET_ISREF_P(box);
        if (*steps == '=') Z_UNSET_ISREF_P(box);
        if (*steps != '/') continue;
        other = box;
        SEPARATE_ZVAL_IF_NOT_REF(&other);
        if (other != box) zval_ptr_dtor(&other);
    }
    MAKE_STD_ZVAL(state);
    describe(state, box);
    array_init(return_value);
    for (owners = Z_REFCOUNT_P(box); owners > 0; --owners) {
        add_next_index_zval(return_value, box);
    }
    add_assoc_zval(return_value, "state", state);
}

PHP_FUNCTION(state_of) {
    zval* box;
    TAKE("z", &box);
    describe(return_value, box);
}

PHP_FUNCTION(state_at) {
    HashTable* table;
    long index;
    zval** element;
    TAKE("hl", &table, &index);
    if (zend_hash_index_find(table, index, (void**)&element) == SUCCESS) describe(return_value, *element);
}

/* Two elements with one box. */
PHP_FUNCTION(twins) {
    zval *value, *box;
    TAKE("z", &value);
    ALLOC_ZVAL(box);
    *box = *value;
    zval_copy_ctor(box);
    INIT_PZVAL(box);
    Z_ADDREF_P(box);
    array_init(return_value);
    zend_hash_next_index_insert(Z_ARRVAL_P(return_value), &box, sizeof box, NULL);
    zend_hash_index_update(Z_ARRVAL_P(return_value), 1, &box, sizeof box, NULL);
}

PHP_FUNCTION(append) {
    zval *list, *item;
    TAKE("az", &list, &item);
    Z_ADDREF_P(item);
    add_next_index_zval(list, item);
    RETURN_ZVAL(list, 1, 0);
}

PHP_FUNCTION(push) {
    zval* list;
    long item;
    TAKE("al", &list, &item);
    add_next_index_long(list, item);
}

PHP_FUNCTION(push_inside) {
    zval *outer, **inner;
    long item;
    TAKE("al", &outer, &item);
    if (zend_hash_find(Z_ARRVAL_P(outer), ZEND_STRS("inner"), (void**)&inner) == FAILURE) return;
    SEPARATE_ZVAL_IF_NOT_REF(inner);
    add_next_index_long(*inner, item);
}

PHP_FUNCTION(element) {
    HashTable* table;
    long index;
    zval** found;
    TAKE("hl", &table, &index);
    if (zend_hash_index_find(table, index, (void**)&found) == SUCCESS) RETURN_ZVAL(*found, 1, 0);
}

PHP_FUNCTION(rotate) {
    zval* text;
    TAKE("z", &text);
    Z_STRVAL_P(text)[0] = Z_STRVAL_P(text)[0] == 'z' ? 'a' : Z_STRVAL_P(text)[0] + 1;
    RETURN_ZVAL(text, 1, 0);
}

PHP_FUNCTION(double_all) {
    zval *list, **item;
    HashPosition at;
    TAKE("a/", &list);
    EACH_ELEMENT(Z_ARRVAL_P(list), item, at) {
        SEPARATE_ZVAL_IF_NOT_REF(item);
        convert_to_long(*item);
        Z_LVAL_PP(item) *= 2;
    }
    RETURN_ZVAL(list, 1, 0);
}

PHP_FUNCTION(keep) {
    zval* box = NULL;
    TAKE("|z", &box);
    if (box != NULL) Z_ADDREF_P(box);
    if (kept != NULL) zval_ptr_dtor(&kept);
    kept = box;
}

PHP_FUNCTION(kept_state) {
    describe(return_value, kept);
}

PHP_FUNCTION(kept_in_list) {
    array_init(return_value);
    Z_ADDREF_P(kept);
    add_next_index_zval(return_value, kept);
}

PHP_FUNCTION(kept_plus_one) {
    RETURN_LONG(++Z_LVAL_P(kept));
}

PHP_FUNCTION(kept_reference) {
    zval_ptr_dtor(return_value_ptr);
    SEPARATE_ZVAL_TO_MAKE_IS_REF(&kept);
    Z_ADDREF_P(kept);
    *return_value_ptr = kept;
}

PHP_FUNCTION(stringify) {
    zval* box;
    TAKE("z", &box);
    convert_to_string(box);
}

PHP_FUNCTION(leak) {
    zval* box;
    MAKE_STD_ZVAL(box);
    ZVAL_STRING(box, "lost", 1);
}

/* clang-format off */
ZEND_BEGIN_ARG_INFO_EX(returning_reference, 0, 1, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {
    PHP_FE(state_after, NULL)
    PHP_FE(state_of, NULL)
    PHP_FALIAS(state_of_variable, state_of, first_by_reference)
    PHP_FE(state_at, NULL)
    PHP_FE(twins, NULL)
    PHP_FE(append, NULL)
    PHP_FE(push, first_by_reference)
    PHP_FE(push_inside, first_by_reference)
    PHP_FE(element, NULL)
    PHP_FE(rotate, NULL)
    PHP_FE(double_all, NULL)
    PHP_FALIAS(double_in_place, double_all, first_by_reference)
    PHP_FE(keep, NULL)
    PHP_FALIAS(keep_variable, keep, first_by_reference)
    PHP_FE(kept_state, NULL)
    PHP_FE(kept_in_list, NULL)
    PHP_FE(kept_plus_one, NULL)
    PHP_FE(kept_reference, returning_reference)
    PHP_FE(stringify, first_by_reference)
    PHP_FE(leak, NULL)
    PHP_FE_END
};
/* clang-format on */

MODULE(states, NULL, NULL)
