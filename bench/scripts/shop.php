<?php
// A domain model as frameworks write them: namespaces, interfaces, traits, enums, readonly values and exceptions.

declare(strict_types=1);

namespace Shop\Model {
    enum Category: string
    {
        case Food = 'food';
        case Books = 'books';
        case Tools = 'tools';

        public function taxPercent(): int
        {
            return match ($this) {
                self::Food => 5,
                self::Books => 0,
                self::Tools => 20,
            };
        }
    }

    enum Status
    {
        case Open;
        case Paid;
        case Refused;
    }

    final class Money implements \Stringable
    {
        private function __construct(public readonly int $cents, public readonly string $currency) {}

        public static function of(int $cents, string $currency = 'EUR'): self
        {
            return new self($cents, $currency);
        }

        public function plus(self $other): self
        {
            if ($other->currency !== $this->currency) {
                throw new \DomainException("Cannot add {$other->currency} to {$this->currency}");
            }
            return new self($this->cents + $other->cents, $this->currency);
        }

        public function scaled(int|float $factor): static
        {
            return new static((int) round($this->cents * $factor), $this->currency);
        }

        public function __toString(): string
        {
            return sprintf('%d.%02d %s', intdiv($this->cents, 100), $this->cents % 100, $this->currency);
        }
    }

    trait HasAttributes
    {
        protected array $attributes = [];

        public function getAttribute(string $name, mixed $default = null): mixed
        {
            return \array_key_exists($name, $this->attributes) ? $this->attributes[$name] : $default;
        }

        public function withAttribute(string $name, mixed $value): static
        {
            $copy = clone $this;
            $copy->attributes[$name] = $value;
            return $copy;
        }
    }

    abstract class Entity
    {
        protected const PREFIX = 'entity';
        private static int $created = 0;
        protected int $id;

        public function __construct()
        {
            $this->id = ++self::$created;
        }

        public function reference(): string
        {
            return static::PREFIX . '-' . $this->id;
        }
    }

    class Product extends Entity
    {
        use HasAttributes;

        protected const PREFIX = 'product';

        public function __construct(public readonly Money $price, private Category $category, public int $stock = 40)
        {
            parent::__construct();
        }

        public function getCategory(): Category
        {
            return $this->category;
        }
    }

    class Order extends Entity implements \Countable
    {
        use HasAttributes;

        protected const PREFIX = 'order';
        public Status $status = Status::Open;
        public ?Order $previous = null;
        private array $lines = [];

        public function add(Product $product, int $quantity = 1): static
        {
            $this->lines[] = ['product' => $product, 'quantity' => $quantity];
            return $this;
        }

        public function getLines(): array
        {
            return $this->lines;
        }

        public function count(): int
        {
            return \count($this->lines);
        }
    }
}

namespace Shop\Pricing {
    use Shop\Model\{Category, Money, Order, Product, Status};

    interface Rule
    {
        public function apply(Money $price, Product $product, Order $order): Money;
    }

    abstract class Discount implements Rule
    {
        public function __construct(protected float $share = 0.1) {}

        abstract protected function appliesTo(Product $product, Order $order): bool;

        public function apply(Money $price, Product $product, Order $order): Money
        {
            return $this->appliesTo($product, $order) ? $price->scaled(1 - $this->share) : $price;
        }
    }

    final class BigOrder extends Discount
    {
        protected function appliesTo(Product $product, Order $order): bool
        {
            return count($order) >= 4;
        }
    }

    final class BookWeek extends Discount
    {
        protected function appliesTo(Product $product, Order $order): bool
        {
            return $product->getCategory() === Category::Books && !$product->getAttribute('new', false);
        }
    }

    final class Loyalty extends Discount
    {
        protected function appliesTo(Product $product, Order $order): bool
        {
            return $order->previous?->status === Status::Paid && null !== $order->getAttribute('card');
        }
    }

    final class Tax implements Rule
    {
        public function apply(Money $price, Product $product, Order $order): Money
        {
            return $price->plus($price->scaled($product->getCategory()->taxPercent() / 100));
        }
    }

    class OutOfStock extends \RuntimeException
    {
        public function __construct(public readonly Product $product)
        {
            parent::__construct($product->reference() . ' is sold out', 409);
        }
    }

    final class Checkout
    {
        public static array $counts = ['tried' => 0, 'discounts' => 0];
        private array $rules;

        public function __construct(Rule ...$rules)
        {
            $this->rules = $rules;
        }

        public function total(Order $order): Money
        {
            $total = Money::of(0);
            try {
                foreach ($order->getLines() as ['product' => $product, 'quantity' => $quantity]) {
                    $this->reserve($product, $quantity);
                    $total = $total->plus($this->priceOf($product, $order)->scaled($quantity));
                }
                return $total;
            } finally {
                self::$counts['tried']++;
            }
        }

        private function reserve(Product $product, int $quantity): void
        {
            if ($product->stock < $quantity) {
                throw new OutOfStock($product);
            }
            $product->stock -= $quantity;
        }

        private function priceOf(Product $product, Order $order): Money
        {
            $price = $product->price;
            foreach ($this->rules as $rule) {
                $before = $price;
                $price = $rule->apply($price, $product, $order);
                if ($rule instanceof Discount && $price !== $before) {
                    static::$counts['discounts'] += 1;
                }
            }
            return $price;
        }
    }
}

namespace {
    use Shop\Model\{Category, Money, Order, Product, Status};
    use Shop\Pricing;

    mt_srand(7);
    $products = [];
    for ($i = 0; $i < 60; $i++) {
        $price = Money::of(cents: mt_rand(100, 9000), currency: $i === 13 ? 'USD' : 'EUR');
        $products[] = (new Product($price, Category::cases()[$i % 3]))->withAttribute('new', $i % 4 === 0);
    }
    $checkout = new Pricing\Checkout(
        new Pricing\BigOrder(),
        new Pricing\BookWeek(share: 0.25),
        new Pricing\Loyalty(0.02),
        new Pricing\Tax(),
    );
    $revenue = Money::of(0);
    $outcomes = [];
    $last = null;
    for ($n = 0; $n < 16000 * ($argv[1] ?? 1); $n++) {
        $order = (new Order())->withAttribute('card', $n % 3 ? "card $n" : null);
        $order->previous = $n % 5 ? $last : null;
        for ($lines = mt_rand(1, 5); $lines > 0; $lines--) {
            $order->add($products[mt_rand(0, 59)], quantity: mt_rand(1, 3));
        }
        try {
            $total = $checkout->total($order);
            $revenue = $revenue->plus($total);
            $order->status = Status::Paid;
            $receipt = "{$order->reference()} for $total, " . Category::from('food')->value;
        } catch (Pricing\OutOfStock $problem) {
            $problem->product->stock += intdiv($problem->getCode(), 10);
            $order->status = Status::Refused;
        } catch (LogicException | TypeError $problem) {
            $complaint = $problem::class . ': ' . $problem->getMessage();
        }
        $outcomes[$order->status->name] = ($outcomes[$order->status->name] ?? 0) + 1;
        $last = $order;
    }
    echo $revenue, "\n$receipt\n", $complaint ?? '', "\n", json_encode($outcomes + Pricing\Checkout::$counts), "\n";
}
