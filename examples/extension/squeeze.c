/* zlib for scripts, in the style of a PHP 5 extension: a resource that writes a gzip file, and a class that
 * compresses a stream. docs/extensions.md shows how to build it. */
#include <zlib.h>

#include "php.h"
#include "zend_exceptions.h"

#define FILE_RESOURCE "squeeze file"
#define CHUNK_SIZE 4096

static int file_resource;
static zend_class_entry* squeezer_class;
static zend_class_entry* error_class;
static zend_object_handlers squeezer_handlers;

/* The resource. Its destructor runs when a script closes it, or lets go of it. */

static void close_file(zend_rsrc_list_entry* resource TSRMLS_DC) {
    if (gzclose((gzFile)resource->ptr) == Z_ERRNO) zend_error(E_WARNING, "Cannot finish a " FILE_RESOURCE);
}

/* squeeze_open(string $path, string $mode): resource|false */
PHP_FUNCTION(squeeze_open) {
    char *path, *mode;
    int path_length, mode_length;
    gzFile file;
    if (zend_parse_parameters(ZEND_NUM_ARGS() TSRMLS_CC, "ps", &path, &path_length, &mode, &mode_length) ==
        FAILURE) {
        return;
    }
    file = gzopen(path, mode);
    if (file == NULL) {
        php_error_docref(NULL TSRMLS_CC, E_WARNING, "Cannot open %s", path);
        RETURN_FALSE;
    }
    ZEND_REGISTER_RESOURCE(return_value, file, file_resource);
}

/* squeeze_write(resource $file, string $text): int|false */
PHP_FUNCTION(squeeze_write) {
    zval* resource;
    char* text;
    int length;
    gzFile file;
    if (zend_parse_parameters(ZEND_NUM_ARGS() TSRMLS_CC, "rs", &resource, &text, &length) == FAILURE) return;
    ZEND_FETCH_RESOURCE(file, gzFile, &resource, -1, FILE_RESOURCE, file_resource);
    if (gzwrite(file, text, (unsigned)length) != length) RETURN_FALSE;
    RETURN_LONG(length);
}

/* squeeze_read(resource $file, int $most): string|false */
PHP_FUNCTION(squeeze_read) {
    zval* resource;
    long most;
    gzFile file;
    char* text;
    int length;
    if (zend_parse_parameters(ZEND_NUM_ARGS() TSRMLS_CC, "rl", &resource, &most) == FAILURE) return;
    ZEND_FETCH_RESOURCE(file, gzFile, &resource, -1, FILE_RESOURCE, file_resource);
    if (most < 0 || most > INT_MAX) {
        php_error_docref(NULL TSRMLS_CC, E_WARNING, "The length must be from 0 to %d", INT_MAX);
        RETURN_FALSE;
    }
    text = emalloc(most + 1);
    length = gzread(file, text, (unsigned)most);
    if (length < 0) {
        efree(text);
        RETURN_FALSE;
    }
    text[length] = '\0';
    RETURN_STRINGL(text, length, 0);
}

/* squeeze_close(resource $file): bool */
PHP_FUNCTION(squeeze_close) {
    zval* resource;
    gzFile file;
    if (zend_parse_parameters(ZEND_NUM_ARGS() TSRMLS_CC, "r", &resource) == FAILURE) return;
    ZEND_FETCH_RESOURCE(file, gzFile, &resource, -1, FILE_RESOURCE, file_resource);
    RETURN_BOOL(zend_list_delete(Z_RESVAL_P(resource)) == SUCCESS);
}

/* The class. Each instance, of a subclass too, has a z_stream for as long as it lives. */

typedef struct {
    zend_object std;
    z_stream stream;
    zend_bool is_open;
} squeezer;

static void end_stream(squeezer* self) {
    if (self->is_open) deflateEnd(&self->stream);
    self->is_open = 0;
}

static void free_squeezer(void* storage TSRMLS_DC) {
    squeezer* self = storage;
    end_stream(self);
    zend_object_std_dtor(&self->std TSRMLS_CC);
    efree(self);
}

static zend_object_value create_squeezer(zend_class_entry* ce TSRMLS_DC) {
    zend_object_value value;
    squeezer* self = ecalloc(1, sizeof(squeezer));
    zend_object_std_init(&self->std, ce TSRMLS_CC);
    object_properties_init(&self->std, ce);
    value.handle = zend_objects_store_put(self, NULL, free_squeezer, NULL TSRMLS_CC);
    value.handlers = &squeezer_handlers;
    return value;
}

/* Returns what zlib has ready once it has taken the text. */
static void squeeze(zval* object, char* text, int length, int flush, zval* return_value TSRMLS_DC) {
    squeezer* self = zend_object_store_get_object(object TSRMLS_CC);
    char* output = NULL;
    size_t size = 0;
    if (!self->is_open) {
        zend_throw_exception(error_class, "The stream is not open", 0 TSRMLS_CC);
        return;
    }
    self->stream.next_in = (Bytef*)text;
    self->stream.avail_in = (uInt)length;
    do {
        output = erealloc(output, size + CHUNK_SIZE + 1);
        self->stream.next_out = (Bytef*)output + size;
        self->stream.avail_out = CHUNK_SIZE;
        deflate(&self->stream, flush);
        size += CHUNK_SIZE - self->stream.avail_out;
    } while (self->stream.avail_out == 0);
    output[size] = '\0';
    zend_update_property_long(squeezer_class, object, ZEND_STRL("bytesIn"),
                              (long)self->stream.total_in TSRMLS_CC);
    if (flush == Z_FINISH) end_stream(self);
    RETURN_STRINGL(output, size, 0);
}

/* Squeezer::__construct(int $level = 6) */
PHP_METHOD(Squeezer, __construct) {
    const int gzip_window = MAX_WBITS + 16, memory_level = 8;
    squeezer* self = zend_object_store_get_object(getThis() TSRMLS_CC);
    long level = 6;
    if (zend_parse_parameters(ZEND_NUM_ARGS() TSRMLS_CC, "|l", &level) == FAILURE) return;
    end_stream(self);
    self->is_open = level >= 0 && level <= Z_BEST_COMPRESSION &&
                    deflateInit2(&self->stream, (int)level, Z_DEFLATED, gzip_window, memory_level,
                                 Z_DEFAULT_STRATEGY) == Z_OK;
    if (!self->is_open)
        zend_throw_exception_ex(error_class, 0 TSRMLS_CC, "Cannot compress at level %ld", level);
}

/* Squeezer::add(string $text): string */
PHP_METHOD(Squeezer, add) {
    char* text;
    int length;
    if (zend_parse_parameters(ZEND_NUM_ARGS() TSRMLS_CC, "s", &text, &length) == FAILURE) return;
    squeeze(getThis(), text, length, Z_NO_FLUSH, return_value TSRMLS_CC);
}

/* Squeezer::finish(): string */
PHP_METHOD(Squeezer, finish) {
    if (zend_parse_parameters_none() == FAILURE) return;
    squeeze(getThis(), NULL, 0, Z_FINISH, return_value TSRMLS_CC);
}

/* The module. Arginfo names the parameters, so that calls can. */

/* clang-format off */
ZEND_BEGIN_ARG_INFO_EX(construct_arguments, 0, 0, 0)
    ZEND_ARG_INFO(0, level)
ZEND_END_ARG_INFO()

static const zend_function_entry squeezer_methods[] = {
    PHP_ME(Squeezer, __construct, construct_arguments, ZEND_ACC_PUBLIC | ZEND_ACC_CTOR)
    PHP_ME(Squeezer, add, NULL, ZEND_ACC_PUBLIC)
    PHP_ME(Squeezer, finish, NULL, ZEND_ACC_PUBLIC)
    PHP_FE_END
};

static const zend_function_entry squeeze_functions[] = {
    PHP_FE(squeeze_open, NULL)
    PHP_FE(squeeze_write, NULL)
    PHP_FE(squeeze_read, NULL)
    PHP_FE(squeeze_close, NULL)
    PHP_FE_END
};
/* clang-format on */

PHP_MINIT_FUNCTION(squeeze) {
    zend_class_entry ce;
    file_resource = zend_register_list_destructors_ex(close_file, NULL, FILE_RESOURCE, module_number);
    REGISTER_LONG_CONSTANT("SQUEEZE_BEST", Z_BEST_COMPRESSION, CONST_CS | CONST_PERSISTENT);

    INIT_CLASS_ENTRY(ce, "SqueezeException", NULL);
    error_class = zend_register_internal_class_ex(&ce, zend_exception_get_default(TSRMLS_C), NULL TSRMLS_CC);

    INIT_CLASS_ENTRY(ce, "Squeezer", squeezer_methods);
    squeezer_class = zend_register_internal_class(&ce TSRMLS_CC);
    squeezer_class->create_object = create_squeezer;
    zend_declare_property_long(squeezer_class, ZEND_STRL("bytesIn"), 0, ZEND_ACC_PUBLIC TSRMLS_CC);
    squeezer_handlers = *zend_get_std_object_handlers();
    squeezer_handlers.clone_obj = NULL;
    return SUCCESS;
}

/* clang-format off */
zend_module_entry squeeze_module_entry = {
    STANDARD_MODULE_HEADER, "squeeze", squeeze_functions, PHP_MINIT(squeeze), NULL, NULL, NULL, NULL, "1.0",
    STANDARD_MODULE_PROPERTIES
};
/* clang-format on */

ZEND_GET_MODULE(squeeze)
