#pragma once

#include "../../Zend/zend_interfaces.h"

#define spl_ce_Countable calf_zend_class("Countable")
#define spl_ce_Traversable zend_ce_traversable
#define spl_ce_Iterator zend_ce_iterator
#define spl_ce_Aggregate zend_ce_aggregate
#define spl_ce_ArrayAccess zend_ce_arrayaccess
