<?php
require __DIR__ . '/../xml/attempt.inc';

$db = new PDO('sqlite::memory:');
attempt(fn() => [$db->errorCode(), $db->getAttribute(PDO::ATTR_DRIVER_NAME), $db->getAttribute(PDO::ATTR_ERRMODE)]);
attempt(fn() => $db->exec('create table t (id integer primary key, kind text not null, price real, data blob);
    insert into t values (1, "a", 1.5, null), (2, "b", 2, x\'00ff\')'));
$insert = $db->prepare('insert into t (kind, price) values (:kind, :price)');
attempt(fn() => [$insert->execute(['kind' => "it's", ':price' => 3]), $insert->rowCount(), $db->lastInsertId()]);
$insert->bindParam('kind', $kind);
$insert->bindValue(2, '4', PDO::PARAM_INT);
foreach (['a', 'c'] as $kind) $insert->execute();

$all = fn(...$mode) => $db->query('select kind, id, price from t where id < 5')->fetchAll(...$mode);
class Row {
    private $kind;
    public $id = 'unset';
    public $price;
    function __construct(public $note = null) { $this->note .= " $this->kind $this->id"; }
}
foreach ([PDO::FETCH_BOTH, PDO::FETCH_ASSOC, PDO::FETCH_NUM, PDO::FETCH_OBJ, PDO::FETCH_COLUMN, PDO::FETCH_GROUP,
    PDO::FETCH_GROUP | PDO::FETCH_COLUMN, PDO::FETCH_UNIQUE | PDO::FETCH_ASSOC, PDO::FETCH_GROUP | PDO::FETCH_NUM,
    PDO::FETCH_KEY_PAIR, PDO::FETCH_LAZY, 99] as $mode) {
    attempt(fn() => $all($mode));
}
attempt(fn() => $all(PDO::FETCH_COLUMN, 2));
attempt(fn() => $all(PDO::FETCH_COLUMN | PDO::FETCH_GROUP, 2));
attempt(fn() => $all(PDO::FETCH_COLUMN, 7));
attempt(fn() => $all(PDO::FETCH_ASSOC, 1));
attempt(fn() => $all(PDO::FETCH_CLASS, 'Row', ['early'])[0]);
attempt(fn() => $all(PDO::FETCH_CLASS | PDO::FETCH_PROPS_LATE, 'Row', ['late'])[0]);
attempt(fn() => $all(PDO::FETCH_FUNC, fn($kind, $id) => "$kind$id"));
attempt(fn() => $db->query('select id, kind from t')->fetchAll(PDO::FETCH_KEY_PAIR));
attempt(fn() => $db->query('select 1 a, 2 a, 3 b')->fetch(PDO::FETCH_NAMED));
attempt(fn() => $db->query('select "Row", 5 id')->fetch(PDO::FETCH_CLASS | PDO::FETCH_CLASSTYPE));
attempt(fn() => $db->query('select 9 id', PDO::FETCH_INTO, new Row)->fetch());
attempt(fn() => [($row = $db->query('select 9 id')->fetch(PDO::FETCH_LAZY))->id, $row['id'], $row[0], isset($row->none)]);
attempt(fn() => [...$db->query('select id from t limit 2', PDO::FETCH_NUM)]);

$select = $db->prepare('select id, data, ? echoed from t where id <= ? order by id desc');
attempt(fn() => [$select->columnCount(), $select->fetch(), $select->errorCode(), $select->queryString]);
$select->execute([7, 2]);
$select->bindColumn('id', $id);
attempt(fn() => [$select->getColumnMeta(0), bin2hex($select->fetchColumn(1)), $select->fetchObject(), $select->fetch()]);
var_dump($id);

attempt(fn() => [$db->beginTransaction(), $db->exec('delete from t'), $db->inTransaction(), $db->rollBack()]);
attempt(fn() => $db->query('select count(*) from t')->fetchColumn());
attempt(fn() => $db->commit());
attempt(fn() => [$db->beginTransaction(), $db->beginTransaction()]);
attempt(fn() => $db->commit());

attempt(fn() => $db->query('selec'));
attempt(fn() => $db->errorInfo());
attempt(fn() => $insert->execute(['kind' => null]));
attempt(fn() => $insert->execute(['other' => 1]));
attempt(fn() => $insert->errorInfo());
try { $db->exec('insert into t (id, kind) values (1, "x")'); } catch (PDOException $e) { attempt(fn() => [$e->getCode(), $e->errorInfo]); }
attempt(fn() => new PDO('sqlite:/nowhere/file.db'));
attempt(fn() => new PDO('nothing:x'));
attempt(fn() => new PDO('x'));
attempt(fn() => $db->setAttribute(PDO::ATTR_ERRMODE, 7));
attempt(fn() => $db->quote("it's"));
attempt(fn() => [PDO::SQLITE_OPEN_READONLY, $db->getAttribute(PDO::ATTR_STATEMENT_CLASS)]);
attempt(fn() => $db->getAttribute(PDO::ATTR_TIMEOUT));
$db->setAttribute(PDO::ATTR_ERRMODE, PDO::ERRMODE_WARNING);
attempt(fn() => $db->prepare('select * from missing'));
$db->setAttribute(PDO::ATTR_ERRMODE, PDO::ERRMODE_SILENT);
attempt(fn() => [$db->exec('drop table missing'), $db->errorCode()]);

class Logged extends PDOStatement {
    protected function __construct(private string $label) {}
    function execute(?array $params = null): bool { echo "$this->label: $this->queryString\n"; return parent::execute($params); }
}
$db = PDO::connect('sqlite::memory:', options: [
    PDO::ATTR_CASE => PDO::CASE_UPPER, PDO::ATTR_STRINGIFY_FETCHES => true, PDO::ATTR_DEFAULT_FETCH_MODE => PDO::FETCH_ASSOC,
    PDO::ATTR_ORACLE_NULLS => PDO::NULL_TO_STRING, PDO::ATTR_STATEMENT_CLASS => [Logged::class, ['sql']],
]);
$statement = $db->prepare('select 1 a, 2.5 b, null c');
attempt(fn() => [$db::class, $statement->execute(), $statement->fetch()]);
$db->createFunction('twice', fn($value) => $db ? $value * 2 : 0);
$db->createFunction('fail', fn() => throw new Exception('from SQL'));
$db->createAggregate('joined', fn($text, $row, $value) => "$text$row:$value ", fn($text, $rows) => "$text($rows)");
$db->createCollation('natural_order', strnatcmp(...));
$values = '(select "a10" v union all select "a9")';
attempt(fn() => $db->query("select twice(4) t, joined(v) j from $values")->fetchAll());
attempt(fn() => $db->query("select v from $values order by v collate natural_order")->fetchAll(PDO::FETCH_COLUMN));
attempt(fn() => $db->query("select joined(fail()) from $values"));
