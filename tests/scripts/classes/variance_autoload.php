<?php
// Each class's return type is a subclass of the class itself, so each is linked while another is unfinished.
spl_autoload_register(function (string $name) {
    echo "loading $name\n";
    if ($name === 'Animal') {
        class Animal { function young(): Dog { return new Dog; } }
    } elseif ($name === 'Dog') {
        class Dog extends Animal { function young(): Puppy { return new Puppy; } }
    } elseif ($name === 'Puppy') {
        class Puppy extends Dog { function young(): Whelp { return new Whelp; } }
    } elseif ($name === 'Whelp') {
        class Whelp extends Puppy {}
    }
    echo "loaded $name\n";
});

var_dump(get_class((new Dog)->young()->young()));

class Bag implements Countable, IteratorAggregate {
    function count() { return 0; }
    #[ReturnTypeWillChange]
    function getIterator() { yield 1; }
}

class Stray extends Dog { function young(): Unknown {} }
