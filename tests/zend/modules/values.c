/* Parameters, strings, conversions and hash tables. */
#include "probe.h"

PHP_FUNCTION(scalars) {
    long number, maybe = -1;
    double real;
    zend_bool flag, is_null = 0;
    char *text, *path = "none";
    int length, path_length;
    TAKE("ldbs|l!p", &number, &real, &flag, &text, &length, &maybe, &is_null, &path, &path_length);
    php_printf("%ld %g %d '%s'/%d %ld/%d %s\n", number, real, flag, text, length, maybe, is_null, path);
}

PHP_FUNCTION(containers) {
    HashTable* table;
    zval* object = NULL;
    zend_class_entry* ce = zend_exception_get_default();
    TAKE("H|O!C", &table, &object, spl_ce_Countable, &ce);
    php_printf("%d %s %s\n", zend_hash_num_elements(table), object ? Z_OBJCE_P(object)->name : "-", ce->name);
}

PHP_FUNCTION(types_between) {
    zval*** rest;
    int count, index;
    long first, last;
    TAKE("l*l", &first, &rest, &count, &last);
    array_init(return_value);
    add_index_long(return_value, 5, first + last);
    for (index = 0; index < count; ++index) {
        add_next_index_string(return_value, zend_zval_type_name(*rest[index]), 1);
    }
    if (rest != NULL) efree(rest);
}

PHP_FUNCTION(old_style_sum) {
    zval **left, **right;
    if (ZEND_NUM_ARGS() != 2 || zend_get_parameters_ex(2, &left, &right) == FAILURE) WRONG_PARAM_COUNT;
    convert_scalar_to_number_ex(left);
    add_function(return_value, *left, *right);
}

PHP_FUNCTION(convert) {
    zval *value, copy;
    long type;
    TAKE("zl", &value, &type);
    copy = *value;
    zval_copy_ctor(&copy);
    convert_to_explicit_type(&copy, (int)type);
    RETURN_ZVAL(&copy, 0, 0);
}

/* Every way in which C code treats a zval's text as its own. */
PHP_FUNCTION(shout) {
    zval* text;
    TAKE("z", &text);
    php_strtoupper(Z_STRVAL_P(text), Z_STRLEN_P(text));
    Z_STRVAL_P(text) = erealloc(Z_STRVAL_P(text), Z_STRLEN_P(text) + 2);
    strcpy(Z_STRVAL_P(text) + Z_STRLEN_P(text)++, "!");
    return_value->type = IS_STRING;
    return_value->value.str.len = Z_STRLEN_P(text);
    return_value->value.str.val = Z_STRVAL_P(text);
    ZVAL_NULL(text);
}

PHP_FUNCTION(shorten) {
    zval* text;
    TAKE("z", &text);
    Z_STRLEN_P(text) /= 2;
    RETURN_ZVAL(text, 1, 0);
}

PHP_FUNCTION(scribble) {
    char* text;
    int length;
    TAKE("s", &text, &length);
    memset(text, '#', length);
    RETURN_STRINGL(text, length, 1);
}

static void write_value(smart_str* out, zval* value) {
    HashTable* table = HASH_OF(value);
    HashPosition at;
    zval **item, text;
    int is_copy;
    if (table == NULL) {
        zend_make_printable_zval(value, &text, &is_copy);
        smart_str_appends(out, is_copy ? Z_STRVAL(text) : Z_STRVAL_P(value));
        if (is_copy) zval_dtor(&text);
        return;
    }
    if (table->nApplyCount > 0) return smart_str_appends(out, "...");
    ++table->nApplyCount;
    smart_str_appendc(out, '(');
    EACH_ELEMENT(table, item, at) {
        char* key;
        const char *owner, *name;
        uint size;
        ulong index;
        if (zend_hash_get_current_key_ex(table, &key, &size, &index, 0, &at) == HASH_KEY_IS_LONG) {
            smart_str_append_long(out, (long)index);
        } else {
            zend_unmangle_property_name(key, (int)size - 1, &owner, &name);
            smart_str_appends(out, name);
        }
        smart_str_appendc(out, ':');
        write_value(out, *item);
        smart_str_appendc(out, ' ');
    }
    smart_str_appendc(out, ')');
    --table->nApplyCount;
}

PHP_FUNCTION(outline) {
    zval* value;
    smart_str out = {0};
    TAKE("z", &value);
    write_value(&out, value);
    smart_str_0(&out);
    RETURN_STRINGL(out.c, out.len, 0);
}

PHP_FUNCTION(build) {
    zval *inner, *object;
    array_init(return_value);
    MAKE_STD_ZVAL(inner);
    array_init(inner);
    add_assoc_zval(return_value, "inner", inner);
    add_assoc_bool(return_value, "7", 1);
    add_next_index_null(return_value);
    add_assoc_double_ex(return_value, ZEND_STRS("half"), 0.5);
    add_assoc_stringl(return_value, "half", estrdup("owned"), 3, 0);
    add_next_index_string(inner, "added later", 1);

    MAKE_STD_ZVAL(object);
    object_init(object);
    add_property_long(object, "id", 3);
    MAKE_STD_ZVAL(inner);
    array_init(inner);
    add_property_zval(object, "list", inner);
    Z_DELREF_P(inner);
    add_next_index_long(inner, 4);
    add_index_zval(return_value, -1, object);
}

/* Goes on using text that it has given away. */
PHP_FUNCTION(give_away) {
    char *element = estrdup("element"), *property = estrdup("property");
    zval* object;
    array_init(return_value);
    add_assoc_string(return_value, element, element, 0);
    MAKE_STD_ZVAL(object);
    object_init(object);
    add_property_string(object, "name", property, 0);
    element[0] = 'E';
    add_assoc_zval(return_value, property, object);
}

static int drop_false(void* data) {
    if (Z_TYPE_PP((zval**)data) == IS_NULL) return ZEND_HASH_APPLY_STOP;
    return zend_is_true(*(zval**)data) ? ZEND_HASH_APPLY_KEEP : ZEND_HASH_APPLY_REMOVE;
}

static int compare_elements(const void* left, const void* right) {
    zval order;
    compare_function(&order, *(zval**)(*(Bucket**)left)->pData, *(zval**)(*(Bucket**)right)->pData);
    return (int)Z_LVAL(order);
}

/* Merges, drops what is false up to the first null, and sorts. */
PHP_FUNCTION(tidy) {
    HashTable *first, *second;
    zend_bool renumbers;
    TAKE("hhb", &first, &second, &renumbers);
    array_init(return_value);
    zend_hash_copy(Z_ARRVAL_P(return_value), first, ZVAL_COPY_CTOR, NULL, sizeof(zval*));
    zend_hash_merge(Z_ARRVAL_P(return_value), second, ZVAL_COPY_CTOR, NULL, sizeof(zval*), 0);
    zend_hash_apply(Z_ARRVAL_P(return_value), drop_false);
    zend_symtable_del(Z_ARRVAL_P(return_value), ZEND_STRS("9"));
    zend_hash_sort(Z_ARRVAL_P(return_value), zend_qsort, compare_elements, renumbers);
}

typedef struct {
    long x, y;
} point;

static void drop_point(void* data) {
    php_printf("drop %ld\n", ((point*)data)->x);
}

static int show_point(void* data, int count, va_list arguments, zend_hash_key* key) {
    php_printf("%s%d %s=%ld\n", va_arg(arguments, char*), count, key->nKeyLength ? key->arKey : "#",
               ((point*)data)->y);
    return ZEND_HASH_APPLY_KEEP;
}

PHP_FUNCTION(own_table) {
    HashTable table;
    point points[] = {{1, 10}, {2, 20}, {3, 30}, {4, 40}}, *found;
    zend_hash_init(&table, 4, NULL, drop_point, 0);
    zend_hash_add(&table, "a", 2, &points[0], sizeof(point), NULL);
    zend_hash_next_index_insert(&table, &points[1], sizeof(point), (void**)&found);
    ++found->y;
    php_printf("again: %d\n", zend_hash_add(&table, "a", 2, &points[2], sizeof(point), NULL));
    zend_hash_update(&table, "a", 2, &points[2], sizeof(point), NULL);
    zend_hash_update(&table, "12", 3, &points[3], sizeof(point), NULL);
    php_printf("%u elements, next %lu, has 12: %d\n", table.nNumOfElements,
               zend_hash_next_free_element(&table), zend_hash_index_exists(&table, 12));
    zend_hash_apply_with_arguments(&table, show_point, 1, "point ");
    zend_hash_internal_pointer_end(&table);
    for (; zend_hash_get_current_data(&table, (void**)&found) == SUCCESS; zend_hash_move_backwards(&table)) {
        php_printf("back %ld\n", found->x);
    }
    zend_hash_index_del(&table, 0);
    zend_hash_destroy(&table);
}

PHP_FUNCTION(encode) {
    zval* arguments[2];
    char* text;
    int length;
    if (zend_get_parameters_array(ZEND_NUM_ARGS(), 2, arguments) == FAILURE) WRONG_PARAM_COUNT;
    zend_print_variable(arguments[1]);
    php_var_dump(&arguments[1], 1);
    text = (char*)php_base64_encode(Z_STRVAL_P(arguments[0]), Z_STRLEN_P(arguments[0]), &length);
    RETVAL_STRING(php_url_encode(text, length, NULL), 0);
    efree(text);
}

/* Nests arrays from the outside in, and makes the innermost hold the outermost if asked. */
PHP_FUNCTION(nest) {
    long depth;
    zend_bool closes;
    zval *outer, *last, *next;
    TAKE("lb", &depth, &closes);
    MAKE_STD_ZVAL(outer);
    array_init(outer);
    for (last = outer; depth > 0; --depth, last = next) {
        MAKE_STD_ZVAL(next);
        array_init(next);
        add_next_index_zval(last, next);
    }
    if (closes) {
        Z_SET_ISREF_P(outer);
        Z_ADDREF_P(outer);
        add_next_index_zval(last, outer);
    }
    RETURN_ZVAL(outer, 1, 1);
}

/* clang-format off */
static const zend_function_entry functions[] = {
    PHP_FE(encode, NULL)
    PHP_FE(nest, NULL)
    PHP_FE(scalars, NULL)
    PHP_FE(containers, NULL)
    PHP_FE(types_between, NULL)
    PHP_FE(old_style_sum, NULL)
    PHP_FE(convert, NULL)
    PHP_FE(shout, NULL)
    PHP_FE(shorten, NULL)
    PHP_FE(scribble, NULL)
    PHP_FE(outline, NULL)
    PHP_FE(build, NULL)
    PHP_FE(give_away, NULL)
    PHP_FE(tidy, NULL)
    PHP_FE(own_table, NULL)
    ZEND_NS_FALIAS("Probe", sum, old_style_sum, NULL)
    PHP_DEP_FALIAS(older_sum, old_style_sum, NULL)
    PHP_FE_END
};
/* clang-format on */

MODULE(values, NULL, NULL)
