<?php
// The class is known when the function is optimized, and the constant's name is not.
final class Limits { const LOW = 1, HIGH = 9; }
function limit($name) { return Limits::{strtoupper($name)} + Limits::{'LOW'}; }
echo limit('low'), ' ', limit('high'), "\n";
