<?php
// Integer arithmetic: primes, bit tricks, checksums, and numbers too big for a machine word.

function primes_below(int $limit): array
{
    $composite = array_fill(0, $limit, false);
    $primes = [];
    for ($n = 2; $n < $limit; $n++) {
        if (!$composite[$n]) {
            $primes[] = $n;
            for ($multiple = $n * $n; $multiple < $limit; $multiple += $n) {
                $composite[$multiple] = true;
            }
        }
    }
    return $primes;
}

function gcd($a, $b)
{
    while ($b != 0) {
        $rest = $a % $b;
        $a = $b;
        $b = $rest;
    }
    return $a;
}

function power_mod(int $base, int $exponent, int $modulus): int
{
    for ($result = 1; $exponent > 0; $exponent >>= 1) {
        if ($exponent & 1) {
            $result = $result * $base % $modulus;
        }
        $base *= $base;
        $base %= $modulus;
    }
    return $result;
}

function hailstone_length($n)
{
    $length = 1;
    do {
        $n = $n % 2 == 0 ? $n / 2 : 3 * $n + 1;
        ++$length;
    } while ($n > 1);
    return $length;
}

function count_bits(int $word): int
{
    for ($count = 0; $word !== 0; $count++) {
        $word &= $word - 1;
    }
    return $count;
}

function adler(string $bytes): int
{
    $low = 1;
    $high = 0;
    for ($i = 0, $length = strlen($bytes); $i < $length; $i++) {
        $low = ($low + ord($bytes[$i])) % 65521;
        $high = ($high + $low) % 65521;
    }
    return $high << 16 | $low;
}

final class Xorshift
{
    private const MASK = 0xFFFFFFFF;

    public function __construct(private int $state) {}

    public function next(): int
    {
        $x = $this->state;
        $x ^= ($x << 13) & self::MASK;
        $x ^= $x >> 17;
        $x ^= ($x << 5) & self::MASK;
        return $this->state = $x;
    }
}

/** Natural numbers as strings of decimal digits, worked on in groups. */
final class Decimal
{
    private const GROUP = 7;

    public static function add(string $a, string $b): string
    {
        $length = max(strlen($a), strlen($b));
        $a = str_pad($a, $length, '0', STR_PAD_LEFT);
        $b = str_repeat('0', $length - strlen($b)) . $b;
        $sum = '';
        $carry = 0;
        for ($end = $length; $end > 0; $end -= self::GROUP) {
            $width = min($end, self::GROUP);
            $group = (string) (substr($a, $end - $width, $width) + substr($b, $end - $width, $width) + $carry);
            $carry = (int) (strlen($group) > $width);
            $sum = str_pad(substr($group, $carry), $width, '0', STR_PAD_LEFT) . $sum;
        }
        return $carry ? "1$sum" : $sum;
    }

    public static function times(string $number, int $factor): string
    {
        $groups = [];
        $carry = 0;
        foreach (str_split(strrev($number), self::GROUP) as $digits) {
            $carry += (int) strrev($digits) * $factor;
            $groups[] = sprintf('%07d', $carry % 10 ** self::GROUP);
            $carry = intdiv($carry, 10 ** self::GROUP);
        }
        return ltrim($carry . implode(array_reverse($groups)), '0') ?: '0';
    }
}

$random = new Xorshift(2463534242);
$check = 0;
for ($round = 0; $round < 15 * ($argv[1] ?? 1); $round++) {
    $primes = primes_below(40000);
    foreach ($primes as $index => $prime) {
        $check += power_mod($index + 2, $prime - 2, $prime) + gcd($prime + 1, $index * 6);
    }
    for ($start = 2; $start <= 700; $start++) {
        $check += hailstone_length($start + $round);
    }
    $seen = array_fill(0, 64, 0);
    $bytes = '';
    for ($i = 0; $i < 4000; $i++) {
        $word = $random->next();
        $seen[($word >> 5) & 63] |= 1 << ($word & 31);
        $check += count_bits(~$word & 0xFFFFFF);
        $bytes .= $i % 8 ? chr($word & 0xFF) : pack('N', $word);
    }
    $check ^= adler($bytes) + crc32(base64_decode(base64_encode($bytes))) + array_sum($seen);
    foreach (str_split($bytes, 32) as $block) {
        $check += hexdec(substr(md5($block), 0, 4)) + unpack('C', $block)[1] + strlen(bin2hex($block) . dechex($check));
    }
    [$previous, $current, $factorial] = ['0', '1', '1'];
    for ($n = 1; $n <= 220; $n++) {
        [$previous, $current] = [$current, Decimal::add($previous, $current)];
        $factorial = Decimal::times($factorial, $n);
    }
}
echo count($primes), " primes\n$current\n", substr($factorial, 0, 40), "\n$check\n";
