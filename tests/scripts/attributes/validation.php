<?php
declare(strict_types=1);

#[Attribute]
final class Size { public function __construct(public int $bytes) {} }

#[DelayedTargetValidation, AllowDynamicProperties, Deprecated, NoDiscard]
#[Size('12')]
#[Size(12)]
interface Odd {}

#[Size('12')]
function strict() {}

foreach ([...new ReflectionClass('Odd')->getAttributes(), ...new ReflectionFunction('strict')->getAttributes()] as $attribute) {
    try {
        echo $attribute->newInstance()::class, "\n";
    } catch (Error $e) {
        echo $e->getMessage(), "\n";
    }
}
