#pragma once

#include "../../php.h"

#define spl_ce_LogicException calf_zend_class("LogicException")
#define spl_ce_BadFunctionCallException calf_zend_class("BadFunctionCallException")
#define spl_ce_BadMethodCallException calf_zend_class("BadMethodCallException")
#define spl_ce_DomainException calf_zend_class("DomainException")
#define spl_ce_InvalidArgumentException calf_zend_class("InvalidArgumentException")
#define spl_ce_LengthException calf_zend_class("LengthException")
#define spl_ce_OutOfRangeException calf_zend_class("OutOfRangeException")
#define spl_ce_RuntimeException calf_zend_class("RuntimeException")
#define spl_ce_OutOfBoundsException calf_zend_class("OutOfBoundsException")
#define spl_ce_OverflowException calf_zend_class("OverflowException")
#define spl_ce_RangeException calf_zend_class("RangeException")
#define spl_ce_UnderflowException calf_zend_class("UnderflowException")
#define spl_ce_UnexpectedValueException calf_zend_class("UnexpectedValueException")
