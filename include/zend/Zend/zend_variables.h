/* Reading, writing, counting and separating zvals. */
#pragma once

#include "zend_alloc.h"

BEGIN_EXTERN_C()
/* A box with one count, which holds null. */
ZEND_API zval* calf_zend_new_zval(void);
/* Brings a box's face up to date, and notes that it may change. Returns its argument. */
ZEND_API void* calf_zend_open(void* z);
/* As calf_zend_open(), and copies a string that has other owners. */
ZEND_API char** calf_zend_writable_text(zval* z);
ZEND_API void calf_zend_set_string(zval* z, const char* text, size_t length, int duplicate);
ZEND_API void calf_zend_set_resource(zval* z, long id);
/* Gives `*place` a box of its own, if it shares one. */
ZEND_API void calf_zend_separate(zval** place);

CALF_API(zend_uint, zval_refcount_p, const zval* z);
CALF_API(zend_uint, zval_set_refcount_p, zval* z, zend_uint count);
CALF_API(zend_bool, zval_isref_p, const zval* z);
CALF_API(zend_bool, zval_set_isref_to_p, zval* z, zend_bool flag);

CALF_API(void, zval_copy_ctor, zval* z);
CALF_API(void, zval_dtor, zval* z);
CALF_API(void, zval_ptr_dtor, zval** place);
CALF_API(void, zval_add_ref, zval** place);
END_EXTERN_C()

/* It keeps the operand's type, since Z_TYPE() is also used on resource list entries. */
#define CALF_OPEN(z) ((__typeof__(&(z)))calf_zend_open((void*)&(z)))

#define Z_TYPE(z) (CALF_OPEN(z)->type)
#define Z_TYPE_P(z) Z_TYPE(*(z))
#define Z_TYPE_PP(z) Z_TYPE(**(z))
#define Z_LVAL(z) (CALF_OPEN(z)->value.lval)
#define Z_LVAL_P(z) Z_LVAL(*(z))
#define Z_LVAL_PP(z) Z_LVAL(**(z))
#define Z_BVAL(z) ((zend_bool)Z_LVAL(z))
#define Z_BVAL_P(z) Z_BVAL(*(z))
#define Z_BVAL_PP(z) Z_BVAL(**(z))
#define Z_DVAL(z) (CALF_OPEN(z)->value.dval)
#define Z_DVAL_P(z) Z_DVAL(*(z))
#define Z_DVAL_PP(z) Z_DVAL(**(z))
#define Z_STRVAL(z) (*calf_zend_writable_text((zval*)&(z)))
#define Z_STRVAL_P(z) Z_STRVAL(*(z))
#define Z_STRVAL_PP(z) Z_STRVAL(**(z))
#define Z_STRLEN(z) (CALF_OPEN(z)->value.str.len)
#define Z_STRLEN_P(z) Z_STRLEN(*(z))
#define Z_STRLEN_PP(z) Z_STRLEN(**(z))
#define Z_ARRVAL(z) (CALF_OPEN(z)->value.ht)
#define Z_ARRVAL_P(z) Z_ARRVAL(*(z))
#define Z_ARRVAL_PP(z) Z_ARRVAL(**(z))
#define Z_RESVAL(z) Z_LVAL(z)
#define Z_RESVAL_P(z) Z_RESVAL(*(z))
#define Z_RESVAL_PP(z) Z_RESVAL(**(z))
#define Z_OBJVAL(z) (CALF_OPEN(z)->value.obj)
#define Z_OBJVAL_P(z) Z_OBJVAL(*(z))
#define Z_OBJVAL_PP(z) Z_OBJVAL(**(z))
#define Z_OBJ_HANDLE(z) (Z_OBJVAL(z).handle)
#define Z_OBJ_HANDLE_P(z) Z_OBJ_HANDLE(*(z))
#define Z_OBJ_HANDLE_PP(z) Z_OBJ_HANDLE(**(z))
#define Z_OBJ_HT(z) (Z_OBJVAL(z).handlers)
#define Z_OBJ_HT_P(z) Z_OBJ_HT(*(z))
#define Z_OBJ_HT_PP(z) Z_OBJ_HT(**(z))
#define Z_OBJCE(z) zend_get_class_entry(&(z))
#define Z_OBJCE_P(z) Z_OBJCE(*(z))
#define Z_OBJCE_PP(z) Z_OBJCE(**(z))
#define Z_OBJPROP(z) (Z_OBJ_HT(z)->get_properties((zval*)&(z)))
#define Z_OBJPROP_P(z) Z_OBJPROP(*(z))
#define Z_OBJPROP_PP(z) Z_OBJPROP(**(z))
#define Z_OBJ_HANDLER(z, name) (Z_OBJ_HT(z)->name)
#define Z_OBJ_HANDLER_P(z, name) Z_OBJ_HANDLER(*(z), name)
#define Z_OBJ_HANDLER_PP(z, name) Z_OBJ_HANDLER(**(z), name)
#define Z_OBJ_CLASS_NAME_P(z) (Z_OBJCE_P(z)->name)
#define ZVAL_IS_NULL(z) (Z_TYPE_P(z) == IS_NULL)

static inline zend_uint zval_addref_p(zval* z) {
    return zval_set_refcount_p(z, zval_refcount_p(z) + 1);
}

static inline zend_uint zval_delref_p(zval* z) {
    return zval_set_refcount_p(z, zval_refcount_p(z) - 1);
}

#define Z_REFCOUNT_P(z) zval_refcount_p(z)
#define Z_REFCOUNT_PP(z) Z_REFCOUNT_P(*(z))
#define Z_REFCOUNT(z) Z_REFCOUNT_P(&(z))
#define Z_SET_REFCOUNT_P(z, count) zval_set_refcount_p(z, count)
#define Z_SET_REFCOUNT_PP(z, count) Z_SET_REFCOUNT_P(*(z), count)
#define Z_SET_REFCOUNT(z, count) Z_SET_REFCOUNT_P(&(z), count)
#define Z_ADDREF_P(z) zval_addref_p(z)
#define Z_ADDREF_PP(z) Z_ADDREF_P(*(z))
#define Z_ADDREF(z) Z_ADDREF_P(&(z))
#define Z_DELREF_P(z) zval_delref_p(z)
#define Z_DELREF_PP(z) Z_DELREF_P(*(z))
#define Z_DELREF(z) Z_DELREF_P(&(z))
#define Z_ISREF_P(z) zval_isref_p(z)
#define Z_ISREF_PP(z) Z_ISREF_P(*(z))
#define Z_ISREF(z) Z_ISREF_P(&(z))
#define Z_SET_ISREF_P(z) zval_set_isref_to_p(z, 1)
#define Z_SET_ISREF_PP(z) Z_SET_ISREF_P(*(z))
#define Z_SET_ISREF(z) Z_SET_ISREF_P(&(z))
#define Z_UNSET_ISREF_P(z) zval_set_isref_to_p(z, 0)
#define Z_UNSET_ISREF_PP(z) Z_UNSET_ISREF_P(*(z))
#define Z_UNSET_ISREF(z) Z_UNSET_ISREF_P(&(z))
#define Z_SET_ISREF_TO_P(z, flag) zval_set_isref_to_p(z, flag)
#define Z_SET_ISREF_TO_PP(z, flag) Z_SET_ISREF_TO_P(*(z), flag)
#define Z_SET_ISREF_TO(z, flag) Z_SET_ISREF_TO_P(&(z), flag)
#define PZVAL_IS_REF Z_ISREF_P
#define ZVAL_ADDREF Z_ADDREF_P
#define ZVAL_DELREF Z_DELREF_P
#define ZVAL_REFCOUNT Z_REFCOUNT_P
#define ZVAL_PTR_DTOR ((void (*)(void*))zval_ptr_dtor)
#define ZVAL_INTERNAL_PTR_DTOR ZVAL_PTR_DTOR
#define ZVAL_DESTRUCTOR ((void (*)(void*))zval_dtor)
#define ZVAL_COPY_CTOR ((void (*)(void*))zval_add_ref)

static inline void calf_zend_set_long(zval* z, zend_uchar type, long number) {
    Z_TYPE_P(z) = type;
    z->value.lval = number;
}

static inline void calf_zend_set_double(zval* z, double number) {
    Z_TYPE_P(z) = IS_DOUBLE;
    z->value.dval = number;
}

static inline void calf_zend_set_c_string(zval* z, const char* text, int duplicate) {
    calf_zend_set_string(z, text, strlen(text), duplicate);
}

static inline void calf_zend_copy_value(zval* to, const zval* from) {
    Z_TYPE_P(to) = Z_TYPE_P(from);
    to->value = from->value;
    to->calf_string = from->calf_string;
}

static inline void calf_zend_set_zval(zval* to, zval* from, int copies, int releases) {
    calf_zend_copy_value(to, from);
    if (copies) zval_copy_ctor(to);
    if (!releases) return;
    if (!copies) Z_TYPE_P(from) = IS_NULL;
    zval_ptr_dtor(&from);
}

static inline void calf_zend_init_count(zval* z) {
    zval_set_refcount_p(z, 1);
    zval_set_isref_to_p(z, 0);
}

#define ZVAL_NULL(z) calf_zend_set_long(z, IS_NULL, 0)
#define ZVAL_BOOL(z, flag) calf_zend_set_long(z, IS_BOOL, (flag) != 0)
#define ZVAL_TRUE(z) ZVAL_BOOL(z, 1)
#define ZVAL_FALSE(z) ZVAL_BOOL(z, 0)
#define ZVAL_LONG(z, number) calf_zend_set_long(z, IS_LONG, number)
#define ZVAL_DOUBLE(z, number) calf_zend_set_double(z, number)
#define ZVAL_STRING(z, text, duplicate) calf_zend_set_c_string(z, (const char*)(text), duplicate)
#define ZVAL_STRINGL(z, text, length, duplicate) \
    calf_zend_set_string(z, (const char*)(text), length, duplicate)
#define ZVAL_EMPTY_STRING(z) ZVAL_STRINGL(z, "", 0, 1)
#define ZVAL_RESOURCE(z, id) calf_zend_set_resource(z, id)
#define ZVAL_ZVAL(to, from, copies, releases) calf_zend_set_zval(to, from, copies, releases)
#define ZVAL_COPY_VALUE(to, from) calf_zend_copy_value(to, from)

#define ALLOC_ZVAL(z) ((z) = calf_zend_new_zval())
#define MAKE_STD_ZVAL ALLOC_ZVAL
#define ALLOC_INIT_ZVAL ALLOC_ZVAL
#define ALLOC_PERMANENT_ZVAL ALLOC_ZVAL
#define FREE_ZVAL(z) efree(z)
#define INIT_PZVAL(z) calf_zend_init_count(z)
#define INIT_ZVAL(z) (ZVAL_NULL(&(z)), INIT_PZVAL(&(z)))
#define INIT_PZVAL_COPY(to, from) (ZVAL_COPY_VALUE(to, from), INIT_PZVAL(to))
#define MAKE_COPY_ZVAL(from_place, to) (INIT_PZVAL_COPY(to, *(from_place)), zval_copy_ctor(to))
#define COPY_PZVAL_TO_ZVAL(to, from) (ZVAL_ZVAL(&(to), from, 1, 1), INIT_PZVAL(&(to)))

static inline void calf_zend_separate_unless_reference(zval** place) {
    if (!zval_isref_p(*place)) calf_zend_separate(place);
}

/* A count on `z`, or on a copy if it is a reference. */
static inline zval* calf_zend_hold_value(zval* z) {
    zval_addref_p(z);
    if (zval_isref_p(z)) calf_zend_separate(&z);
    return z;
}

#define SEPARATE_ZVAL(place) calf_zend_separate(place)
#define SEPARATE_ZVAL_IF_NOT_REF(place) calf_zend_separate_unless_reference(place)
#define SEPARATE_ZVAL_TO_MAKE_IS_REF(place) (SEPARATE_ZVAL_IF_NOT_REF(place), (void)Z_SET_ISREF_PP(place))
#define SEPARATE_ARG_IF_REF(z) ((z) = calf_zend_hold_value(z))
#define REPLACE_ZVAL_VALUE(place, from, copies) \
    (SEPARATE_ZVAL_IF_NOT_REF(place), zval_dtor(*(place)), ZVAL_ZVAL(*(place), from, copies, 0))
