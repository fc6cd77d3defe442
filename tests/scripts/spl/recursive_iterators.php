<?php
const TREE = ['a' => 1, 'b' => ['c' => 2, 'd' => ['e' => 3], 'f' => []], 'g' => 4];

class Narrator extends RecursiveIteratorIterator {
    function beginIteration(): void { echo '{'; }
    function endIteration(): void { echo "}\n"; }
    function beginChildren(): void { echo '<', $this->getDepth(); }
    function endChildren(): void { echo $this->getDepth(), '>'; }
    function nextElement(): void { echo ' '; }
}
foreach ([Narrator::LEAVES_ONLY, Narrator::SELF_FIRST, Narrator::CHILD_FIRST] as $mode) {
    foreach ([-1, 1] as $depth) {
        $walk = new Narrator(new RecursiveArrayIterator(TREE), $mode);
        $walk->setMaxDepth($depth);
        foreach ($walk as $key => $value) echo $key;
    }
}

$walk = new RecursiveIteratorIterator(new RecursiveArrayIterator(TREE));
foreach ($walk as $value) if ($value === 3) break;
echo 'depth after break: ', $walk->getDepth(), "\n";

$drawing = new RecursiveTreeIterator(new RecursiveArrayIterator(TREE));
$drawing->setPostfix(';');
foreach ($drawing as $key => $line) echo "$key $line\n";

function keys(RecursiveIterator $root, int $flags = 0): void {
    foreach (new RecursiveIteratorIterator($root, RecursiveIteratorIterator::SELF_FIRST, $flags) as $key => $value) echo $key;
    echo "\n";
}
keys(new ParentIterator(new RecursiveArrayIterator(TREE)));
keys(new RecursiveRegexIterator(new RecursiveArrayIterator(TREE), '/[13]/'));
keys(new RecursiveCallbackFilterIterator(new RecursiveArrayIterator(TREE), fn($value, $key) => $key !== 'd'));

class Barren extends RecursiveArrayIterator {
    function getChildren(): ?RecursiveArrayIterator { throw new RuntimeException('no children'); }
}
keys(new Barren(TREE), RecursiveIteratorIterator::CATCH_GET_CHILD);
try {
    keys(new Barren(TREE));
} catch (RuntimeException $error) {
    echo ' ', $error->getMessage(), "\n";
}
