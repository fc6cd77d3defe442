<?php
#[Deprecated('use NEW', since: '2.0')]
const OLD = 1;
#[Deprecated(SELF_NAMED)]
const SELF_NAMED = 'its own text';

#[Deprecated(since: '3')]
trait Legacy {}
final class Sizes
{
    use Legacy;
    #[Deprecated] const SMALL = 1;
    const MEDIUM = self::SMALL + 1;
}
enum Mode { #[Deprecated('too slow')] case Slow; }

function total() { return OLD + Sizes::SMALL; }
for ($round = 0; $round < 2; $round++) echo total(), "\n";
var_dump(SELF_NAMED, Sizes::MEDIUM, Mode::Slow, constant('OLD'), defined('Sizes::SMALL'));

set_error_handler(fn($level, $message) => throw new ErrorException($message, $level));
try { total(); } catch (ErrorException $e) { var_dump($e->getCode() === E_USER_DEPRECATED); }
try { new ReflectionMethod('Exception', 'getCode')->setAccessible(true); } catch (ErrorException $e) { echo $e->getMessage(), "\n"; }
