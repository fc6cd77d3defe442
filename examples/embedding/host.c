// A shop that lets its owner write pricing rules in PHP:
//
//     cc host.c $(pkg-config --cflags --libs calf) -o host
//     ./host rules.php

#include <calf.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct product {
    const char* name;
    int64_t cents;
};

struct order {
    const char* product;
    int64_t quantity;
};

static struct product catalog[] = {{"tea", 450}, {"teapot", 2900}, {NULL, 0}};
static const struct order orders[] = {{"tea", 12}, {"teapot", 1}, {"coffee", 2}, {"tea", -1}};

// Scripts call this. The engine has checked the argument against the signature in set_up().
static calf_value* list_price(calf_engine* engine, calf_value* const* arguments, size_t count, void* data) {
    (void)count;
    const char* name = calf_as_string(arguments[0], NULL);
    for (const struct product* product = data; product->name != NULL; ++product) {
        if (strcmp(product->name, name) == 0) return calf_new_int(engine, product->cents);
    }
    return calf_throw(engine, "OutOfBoundsException", "not in the catalog");
}

static void print_output(const char* bytes, size_t size, void* file) {
    fwrite(bytes, 1, size, file);
}

static bool set_up(calf_engine* engine, const char* rules) {
    if (!calf_set_memory_limit(engine, 16 << 20) || !calf_set_time_limit(engine, 10000) ||
        !calf_set_output_handler(engine, print_output, stdout) ||
        !calf_register_function(engine, "list_price(string $product): int", list_price, catalog)) {
        return false;
    }
    calf_value* result = calf_run_file(engine, rules);
    const bool has_run = result != NULL;
    calf_release(result);
    return has_run;
}

// Calls price($product, $quantity), which returns ['cents' => ..., 'note' => ...].
static void print_price(calf_engine* engine, struct order order) {
    calf_value* arguments[] = {
        calf_new_string(engine, order.product, strlen(order.product)),
        calf_new_int(engine, order.quantity),
    };
    // A failure is passed along as NULL, so one check does for all of these.
    calf_value* price = calf_call(engine, "price", arguments, 2);
    calf_value* cents = calf_get_field(engine, price, "cents");
    calf_value* note = calf_get_field(engine, price, "note");

    printf("%" PRId64 " x %s: ", order.quantity, order.product);
    if (calf_type_of(cents) == CALF_INT && calf_type_of(note) == CALF_STRING) {
        printf("%" PRId64 " cents (%s)\n", calf_as_int(cents), calf_as_string(note, NULL));
    } else {
        const calf_error* error = calf_last_error(engine);
        printf("refused on line %" PRIu32 ": %s\n", calf_error_line(error), calf_error_message(error));
    }

    calf_release(note);
    calf_release(cents);
    calf_release(price);
    calf_release(arguments[1]);
    calf_release(arguments[0]);
}

int main(int argc, char** argv) {
    if (argc != 2) {
        fprintf(stderr, "Usage: %s RULES.php\n", argv[0]);
        return EXIT_FAILURE;
    }
    calf_engine* engine = calf_create();
    if (engine == NULL) return EXIT_FAILURE;

    const bool is_ready = set_up(engine, argv[1]);
    if (is_ready) {
        for (size_t index = 0; index < sizeof orders / sizeof orders[0]; ++index) {
            print_price(engine, orders[index]);
        }
    } else {
        fprintf(stderr, "%s\n", calf_error_message(calf_last_error(engine)));
    }
    calf_destroy(engine);
    return is_ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
