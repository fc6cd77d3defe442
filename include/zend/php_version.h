/* The version whose C API these headers follow. Scripts still see PHP 8.5. */
#pragma once

#define PHP_MAJOR_VERSION 5
#define PHP_MINOR_VERSION 6
#define PHP_RELEASE_VERSION 40
#define PHP_VERSION "5.6.40"
#define PHP_VERSION_ID 50640
#define PHP_API_VERSION 20131106
