// For the layers that have many folders, nearly all of which include these.

#include "pch/standard.h"
#include "runtime/binding/library.h"
#include "runtime/model/class.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
