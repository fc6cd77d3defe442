<?php
#[AllowDynamicProperties]
class Lazy {
    public int $loaded;
    private $hidden = 'hidden';

    function __get($name) { echo "get $name\n"; return $name === 'loaded' ? '7' : $this->$name; }
    function __set($name, $value) { echo "set $name\n"; $this->$name = $value; }
    function __isset($name) { echo "isset $name\n"; return isset($this->$name); }
    function __unset($name) { echo "unset $name\n"; unset($this->$name); }
}

$lazy = new Lazy;
var_dump(isset($lazy->loaded));
unset($lazy->loaded);
var_dump($lazy->loaded, $lazy->hidden, $lazy->missing, $lazy->missing ?? 'default', empty($lazy->hidden));
$lazy->added = 1;
$lazy->added = 2;
$lazy->hidden .= '!';
unset($lazy->hidden, $lazy->added);
$lazy->list[] = 1;
var_dump($lazy);
