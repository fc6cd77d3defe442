<?php
#[Attribute(Attribute::TARGET_METHOD | Attribute::IS_REPEATABLE)]
class Route {
    function __construct(public string $path, public array $options = []) {}
}
#[Attribute]
class Once {}
class Plain {}

#[Route('/'), Plain, Missing(UNDEFINED)]
class Controller {
    private const BASE = '/shop';

    #[Route(self::BASE . '/cart', options: [new Once]), Route('/basket')]
    #[Once, Once]
    function cart() {}
}

$cart = new ReflectionMethod('Controller', 'cart');
foreach ([...(new ReflectionClass('Controller'))->getAttributes(), ...$cart->getAttributes()] as $attribute) {
    echo $attribute->getName(), ' on ', $attribute->getTarget(), ': ';
    try {
        echo json_encode($attribute->newInstance()), "\n";
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
var_dump(count($cart->getAttributes('route')), count($cart->getAttributes('Once', ReflectionAttribute::IS_INSTANCEOF)));
