/* Extensions are built without thread safety, so these all stand for nothing. */
#pragma once

#define TSRMLS_D void
#define TSRMLS_DC
#define TSRMLS_C
#define TSRMLS_CC
#define TSRMLS_FETCH()
#define TSRMLS_FETCH_FROM_CTX(context)
#define TSRMLS_SET_CTX(context)
