// Breakpoints, and the commands for looking around, as a person at a terminal uses them.
#include <memory>

#include "tests/support/command_line.h"

namespace calf {
namespace {

constexpr const char* kShop = R"(<?php
namespace Shop;
use ArrayObject as Box;

/** What is about to be bought. */
class Cart {
    /** Prices, in cents. */
    private array $pricesOfEverythingInTheCart = [];

    /**
     * Adds a price.
     */
    public function add(int $price): int {
        $tax = intdiv($price, 10);
        if ($price > 99) calf_breakpoint();
        $this->pricesOfEverythingInTheCart[] = $price + $tax;
        return array_sum($this->pricesOfEverythingInTheCart);
    }
}
class GiftCart extends Cart { function add(int $price): int { return parent::add(0); } }
)";

class AtTheTerminal : public CommandLine {
protected:
    void SetUp() override {
        CommandLine::SetUp();
        save("shop.php", kShop);
    }

    void start(const std::string& command, const std::string& first_prompt = "calf> ") {
        prompt_ = first_prompt;
        terminal_ = std::make_unique<Terminal>(in_folder(
            "export TERM=xterm NO_COLOR=1 XDG_STATE_HOME=$PWD TMPDIR=$PWD VISUAL= "
            "LSAN_OPTIONS=suppressions=" CALF_SOURCE_ROOT "/tests/repl/leaks.supp:print_suppressions=0; " +
            command));
        greeting = terminal_->read_until(prompt_);
    }

    // What appears between the line that the keys enter and the next prompt.
    std::string ask(const std::string& keys, const std::string& next_prompt = "") {
        terminal_->type(keys + "\r");
        terminal_->read_until(kEndOfInput);
        if (!next_prompt.empty()) prompt_ = next_prompt;
        const std::string answer = terminal_->read_until(prompt_);
        return answer.substr(0, answer.rfind(kStartOfInput));
    }

    Terminal& terminal() { return *terminal_; }

    std::string greeting;

private:
    // The switches of bracketed paste.
    static constexpr const char* kStartOfInput = "\x1B[?2004h";
    static constexpr const char* kEndOfInput = "\x1B[?2004l";

    std::unique_ptr<Terminal> terminal_;
    std::string prompt_;
};

TEST_F(AtTheTerminal, ABreakpointSeesAndChangesItsScope) {
    save("a.php", "<?php require 'shop.php'; $cart = new Shop\\Cart; $_ = 'mine'; ob_start();\n"
                  "for ($i = 0; $i < 2000; $i++) $cart->add(0);\n"
                  "echo 'held '; $total = $cart->add(100); echo \"total $total $_\\n\";");
    start("calf --check-leaks a.php", "stopped> ");
    EXPECT_TRUE(has(greeting, "Stopped in Shop\\Cart::add() at "));
    EXPECT_TRUE(has(greeting, ">  15 |         if ($price > 99) calf_breakpoint();\n"));
    EXPECT_EQ(ask("[$price, $tax, isset($cart), Box::class, static::class]"),
              "= [100, 10, false, \"ArrayObject\", \"Shop\\\\Cart\"]\n");
    EXPECT_EQ(ask("count($this->pricesOf\t)"), "= 2000\n");
    EXPECT_TRUE(
        has(ask(":vars"), "$this = Shop\\Cart#1 {private pricesOfEverythingInTheCart: [0, 0, 0, 0, 0, ..."));
    EXPECT_TRUE(has(ask(":show"), "  13 |     public function add(int $price): int {\n"));
    EXPECT_EQ(ask("echo 'now'; nothing()"),
              "now\nUncaught Error: Call to undefined function Shop\\nothing()\n");
    EXPECT_EQ(ask(":reset"), "A script that is running cannot be reset\n");
    EXPECT_EQ(ask("$tax = 50"), "= 50\n");
    terminal().type("\x04");
    terminal().read_until("held total 150 mine\n");
    EXPECT_EQ(terminal().wait(), 0);
}

TEST_F(AtTheTerminal, ABreakpointLetsTheScriptGoOnOrEndsIt) {
    save("a.php",
         "<?php register_shutdown_function(fn() => print 'bye');\n"
         "function each_of($list) { foreach ($list as $n) { calf_breakpoint(); yield $n; } }\n"
         "new Fiber(function () { foreach (each_of([1, 2, 3, 4]) as $n) echo \"got $n\\n\"; })->start();");
    start("calf --check-leaks a.php", "stopped> ");
    EXPECT_TRUE(ask(":continue").starts_with("got 1\nStopped in each_of()"));
    EXPECT_TRUE(has(ask("Fiber::suspend()"), "Cannot switch fibers"));
    EXPECT_TRUE(ask("exit").starts_with("got 2\n"));
    terminal().type("exit(7)\r");
    EXPECT_FALSE(has(terminal().read_until("bye"), "got"));
    EXPECT_EQ(terminal().wait(), 7);
}

TEST_F(AtTheTerminal, ABreakpointNeverTakesTheScriptsInputForCode) {
    save("a.php", "<?php echo 'before '; $x = 1; calf_breakpoint(); echo $x, ' ', fgets(STDIN);");
    start("echo '$x = 666;' | calf a.php >out", "stopped> ");
    EXPECT_EQ(ask("++$x"), "= 2\n");
    terminal().type("\x04");
    EXPECT_EQ(terminal().wait(), 0);
    EXPECT_EQ(run("cat out"), "before 2 $x = 666;\n");

    const std::string without_terminal = run("echo '$x = 666;' | setsid --wait calf a.php");
    EXPECT_TRUE(has(without_terminal, "a.php:1: passing a breakpoint, as there is no terminal"));
    EXPECT_TRUE(without_terminal.ends_with("1 $x = 666;\n"));
    EXPECT_TRUE(run("printf '$x = 5\\n:continue\\ndata\\n' | calf -a a.php").find("= 5\n5 ") !=
                std::string::npos);
}

TEST_F(AtTheTerminal, ABreakpointNestsInASession) {
    start("calf -a shop.php");
    EXPECT_EQ(ask(":continue"), "No script has stopped at a breakpoint\n");
    EXPECT_EQ(ask("$price = 'global'"), "= \"global\"\n");
    EXPECT_TRUE(has(ask("new Shop\\Cart()->add(200)", "stopped> "), "Stopped in"));
    EXPECT_EQ(ask("$price += 100"), "= 300\n");
    EXPECT_EQ(ask(":quit", "calf> "), "= 320\n");
    EXPECT_EQ(ask("[$price, $_]"), "= [\"global\", 320]\n");
}

TEST_F(AtTheTerminal, DocShowsCommentsAndShowTheSource) {
    start("calf -a shop.php");
    const std::string method = "/**\n * Adds a price.\n */\npublic function add(int $price): int\n";
    EXPECT_TRUE(ask(":doc Shop\\Cart::add").starts_with(method));
    EXPECT_TRUE(ask(":doc Shop\\GiftCart::add").starts_with(method));
    EXPECT_TRUE(ask(":doc Shop\\Cart").starts_with("/** What is about to be bought. */\nclass Shop\\Cart {"));
    EXPECT_EQ(ask(":doc Shop\\Cart::$pricesOfEverythingInTheCart"),
              "/** Prices, in cents. */\nprivate array $pricesOfEverythingInTheCart\n");

    const std::string source = ask(":show Shop\\Cart::add");
    EXPECT_TRUE(source.starts_with("   13 |     public function add(int $price): int {\n")) << source;
    EXPECT_TRUE(has(source, "   18 |     }\nin /"));
    ask("$twice = fn($x) => 2 * $x");
    EXPECT_EQ(ask(":show $twice"), "    1 | $twice = fn($x) => 2 * $x\nin repl#1\n");
    EXPECT_EQ(ask(":show strlen"), "strlen is built in; :doc describes it\n");
    EXPECT_EQ(ask(":show none"), "none is not a function, method or class\n");
}

TEST_F(AtTheTerminal, EditRunsWhatIsSavedAndHistoryListsIt) {
    save("editor", "case $* in *shop.php) echo \"$@\" >opened ;; *) sed -i s/20/21/ \"$1\" ;; esac");
    start("EDITOR='sh editor' calf -a shop.php");
    ask("function answer() { return 2 * 20; }");
    EXPECT_EQ(ask("answer() + 20"), "= 60\n");
    EXPECT_EQ(ask(":edit"), "= 61\n");
    EXPECT_EQ(ask(":edit"), "  nothing was changed, so nothing is run\n");
    EXPECT_EQ(ask(":edit answer"), "");
    EXPECT_EQ(ask(":edit 2"), "= 63\n");
    EXPECT_EQ(ask(":history + 2"), "    2  answer() + 20\n    4  answer() + 21\n    9  answer() + 21\n");
    EXPECT_EQ(ask(":history 2"), "    9  answer() + 21\n   10  :history + 2\n");
    EXPECT_TRUE(has(ask(":edit Shop\\Cart::add"), "shop.php runs it\n"));
    EXPECT_TRUE(run("cat opened").starts_with("+13 /"));
    EXPECT_EQ(run("ls | grep -c calf-"), "0\n[1]");

    start("EDITOR=false calf -a");
    EXPECT_TRUE(has(ask(":history function"), "    1  function answer() { return 2 * 20; }\n"));
    EXPECT_TRUE(has(ask(":edit"), "The editor failed"));
}

TEST_F(AtTheTerminal, ProfileRunsTheCodeOnce) {
    start("calf -a");
    ask("function nap() { usleep(30000); return ++$GLOBALS['naps']; } $naps = 0;");
    const std::string report = ask(":profile nap()");
    EXPECT_TRUE(report.starts_with("= 1\nProfile: ")) << report;
    EXPECT_TRUE(has(report, "%  usleep  (built in)\n"));
    EXPECT_TRUE(has(report, "%  repl#1:1  function nap() {"));
}

TEST_F(AtTheTerminal, ABareCommandPointsToTheRealOne) {
    start("calf -a");
    const std::string lead = "Commands start with a colon: did you mean ";
    EXPECT_EQ(ask("ls"), lead + ":vars?\n");
    EXPECT_EQ(ask("ls -l"), lead + ":vars?\n");
    EXPECT_EQ(ask("doc strlen"), lead + ":doc strlen?\n");
    EXPECT_EQ(ask("show Cart::add"), lead + ":show Cart::add?\n");
    EXPECT_EQ(ask("time () > 0"), "= true\n");
    ask("const ls = 3");
    EXPECT_EQ(ask("ls - 1"), "= 2\n");
    // These were short for them before there were :history and :continue.
    EXPECT_TRUE(has(ask(":h"), "Show this list"));
    EXPECT_TRUE(has(ask(":co"), "No arrays"));
}

TEST_F(AtTheTerminal, TabCompletesIncludedPathsAndComposersClasses) {
    run("mkdir vendor");
    save("vendor/autoload.php", R"(<?php
        namespace Composer\Autoload;
        class ClassLoader {
            private $classMap = ['Shop\Cart' => 'shop.php'];
            function loadClass($name) { require $this->classMap[$name]; }
        }
        return spl_autoload_register([new ClassLoader, 'loadClass']);)");
    save("one.php", "<?php return 1;");
    start("calf -a");
    EXPECT_EQ(ask("require 'ven\taut\t"), "= true\n");
    EXPECT_EQ(ask("include_once(__DIR__ . \"/on\t)"), "= 1\n");
    EXPECT_EQ(ask("[Shop\\C\t::class, class_exists('Shop\\Cart', false)]"), "= [\"Shop\\\\Cart\", false]\n");
}

TEST_F(AtTheTerminal, ALeadingArrowOrPipeContinuesTheLastResult) {
    start("calf -a");
    ask("new ArrayObject([3, 4])");
    EXPECT_EQ(ask("->getArrayC\t)"), "= [3, 4]\n");
    ask("|> (fn($list) => [", "... ");
    EXPECT_EQ(ask("...$list, 5])", "calf> "), "= [3, 4, 5]\n");
    EXPECT_EQ(ask("  |> array_sum(...)"), "= 12\n");
    ask("null");
    EXPECT_EQ(ask("?->anything"), "= null\n");
}

} // namespace
} // namespace calf
