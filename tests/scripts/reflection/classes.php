<?php
/** The file's own. */
namespace Shop;

trait Stamped {
    /** When. */
    protected ?int $stamp = null;
    function touch(): static { return $this; }
}

/** A base. */
abstract class Item implements \Countable {
    final protected const TAX = 0.25;
    private string $secret = 'hidden';
    public static int $made = 0;
    abstract function price(): int|float;
    function count(): int { return 1; }
}

final class Book extends Item {
    use Stamped { touch as protected poke; }

    function __construct(/** Its title. */ public readonly string $title, private float $tax = self::TAX, iterable ...$tags) {
        self::$made++;
    }
    function price(): int { return 10; }
}

enum Suit: string {
    /** Red. */
    case Hearts = 'h';
    const WILD = self::Hearts;
}

$book = new \ReflectionClass(Book::class);
$item = $book->getParentClass();
var_dump($book->getShortName(), $book->getDocComment(), $item->getDocComment(), $item->isInstantiable());
var_dump((new \ReflectionClass(Stamped::class))->getDocComment(), $book->getEndLine() - $book->getStartLine());
echo json_encode([$book->getTraitAliases(), $book->getInterfaceNames(), $book->getConstants()]), "\n";

foreach ($book->getConstructor()->getParameters() as $parameter) {
    echo $parameter, $parameter->isPromoted() ? ' promoted' : '', "\n";
    if ($parameter->isDefaultValueAvailable()) {
        var_dump($parameter->getDefaultValue(), $parameter->getDefaultValueConstantName());
    }
}
echo $book->getProperty('title'), $book->getProperty('stamp');

$copy = $book->newInstance(tax: 0.5, title: 'Emma');
$secret = $item->getProperty('secret');
$secret->setValue($copy, 12);
var_dump($secret->getValue($copy), $book->getStaticPropertyValue('made'), $book->getMethod('price')->invoke($copy));
var_dump($book->getProperty('title')->isInitialized($book->newInstanceWithoutConstructor()));
echo implode(' ', $book->getMethod('price')->getPrototype()->getReturnType()->getTypes()), "\n";

$hearts = (new \ReflectionEnum(Suit::class))->getCase('Hearts');
var_dump($hearts, $hearts->getBackingValue(), $hearts->getDocComment());

foreach ([
    fn() => new \ReflectionClass('Missing'),
    fn() => $book->getProperty('secret'),
    fn() => $item->getMethod('price')->invoke($copy),
    fn() => $item->setStaticPropertyValue('made', 'many'),
    fn() => new \ReflectionEnumUnitCase(Suit::class, 'WILD'),
    fn() => (new \ReflectionClass(\ReflectionMethod::class))->newInstanceWithoutConstructor()->getName(),
] as $mistake) {
    try {
        $mistake();
    } catch (\Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
