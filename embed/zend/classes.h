#pragma once

#include "include/zend/php.h"
#include "runtime/model/class.h"

namespace calf::zend {

// Any class has an entry, which is made when C code first needs it.
zend_class_entry& entry_for(const Class& cls);
// Links an extension's class, if that has not happened.
const Class& class_of(const zend_class_entry& entry);
void link_registered_classes();

inline zend_function* handle_of(const Function* function) {
    return reinterpret_cast<zend_function*>(const_cast<Function*>(function));
}

} // namespace calf::zend
