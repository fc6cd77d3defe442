#pragma once

#include "vm/variants/plain.h"

// The variants that expect types, or run several instructions. They add no behaviour: each is made of the
// same templates as a plain one, and the compiler drops what cannot happen. They are tried before the plain
// ones.
namespace calf::variants {

inline constexpr Types kInt = {Type::Int};
inline constexpr Types kInts = {Type::Int, Type::Int};
inline constexpr Types kFloats = {Type::Float, Type::Float};
inline constexpr Types kIntAndFloat = {Type::Int, Type::Float};
inline constexpr Types kFloatAndInt = {Type::Float, Type::Int};
inline constexpr Types kStrings = {Type::String, Type::String};
inline constexpr Types kTwoObjects = {Type::Object, Type::Object};
inline constexpr Types kArray = {Type::Array};
inline constexpr Types kObject = {Type::Object};
inline constexpr Types kByIndex = {Type::Array, Type::Int};
inline constexpr Types kByName = {Type::Array, Type::String};
inline constexpr Types kByOffset = {Type::String, Type::Int};

inline constexpr Choices<Fusion> kCarry = {Fusion::Carry};
inline constexpr Choices<Fusion> kBranches = {Fusion::JumpIfFalse, Fusion::JumpIfTrue};
inline constexpr Choices<Opcode> kOrders = {IS_SMALLER, IS_SMALLER_OR_EQUAL};
inline constexpr Choices<uint8_t> kFewCounts = {0, 1, 2, 3};

// `$this->items[$key]`, `$grid[$y][$x]`, `$text[$at] === '"'`: what is read is only borrowed.
constexpr void add_pairs_on_reads(VariantList& list) {
    const Family own_property{.opcodes = {FETCH_OBJ_R}, .op1 = {This}, .op2 = {Const}, .fusions = kCarry};
    const Family property{
        .opcodes = {FETCH_OBJ_R}, .op1 = {Variable}, .op2 = {Const}, .types = {kObject}, .fusions = kCarry};
    const Family item{
        .opcodes = {FETCH_DIM_R}, .op1 = {Variable}, .op2 = {Slot}, .types = {kByIndex}, .fusions = kCarry};
    const Family field{.opcodes = {FETCH_DIM_R},
                       .op1 = {Variable},
                       .op2 = {Const},
                       .types = {kByIndex, kByName},
                       .fusions = kCarry};
    const Family character{
        .opcodes = {FETCH_DIM_R}, .op1 = {Variable}, .op2 = {Slot}, .types = {kByOffset}, .fusions = kCarry};

    const Family static_property{
        .opcodes = {FETCH_STATIC_PROP_R}, .op1 = {Class}, .op2 = {Const}, .fusions = kCarry};

    const Family element{.opcodes = {FETCH_DIM_R},
                         .op1 = {Carried},
                         .op2 = kReadable,
                         .types = {kByIndex, kByName},
                         .fusions = kStores};
    const Family truth{.opcodes = {JMPZ, JMPNZ}, .op1 = {Carried}};
    const Family same_text{.opcodes = {IS_IDENTICAL, IS_NOT_IDENTICAL},
                           .op1 = {Carried},
                           .op2 = {Const},
                           .types = {kStrings},
                           .fusions = kBranches};
    list.add_pairs({own_property, property, item, field}, {element, truth, same_text});
    list.add_pairs({character}, {same_text});
    list.add_pairs({static_property}, {element});
    list.add_pairs(
        {own_property, property},
        {{.opcodes = {FETCH_OBJ_R}, .op1 = {Carried}, .op2 = {Const}, .types = {kObject}, .fusions = kStores},
         {.opcodes = {INIT_METHOD_CALL}, .op1 = {Carried}, .op2 = {Const}, .types = {kObject}},
         {.opcodes = {FETCH_DIM_R}, .op1 = {Carried}, .op2 = {Slot}, .types = {kByOffset}},
         {.opcodes = {COUNT}, .op1 = {Carried}, .types = {kArray}},
         {.opcodes = {TYPE_CHECK}, .op1 = {Carried}, .fusions = kBranches}});
    list.add_pairs(
        {own_property, property, item},
        {{.opcodes = {ADD, SUB, MUL},
          .op1 = {Slot},
          .op2 = {Carried},
          .types = {kInts, kFloats},
          .fusions = kStores},
         {.opcodes = {ADD, SUB, MUL}, .op1 = {Carried}, .op2 = kReadable, .types = {kInts, kFloats}},
         {.opcodes = {IS_SMALLER}, .op1 = {Slot}, .op2 = {Carried}, .types = {kInts}, .fusions = kBranches},
         {.opcodes = {IS_SMALLER}, .op1 = {Carried}, .op2 = {Slot}, .types = {kInts}, .fusions = kBranches}});
}

// `$this->items[$key] = $value`, `isset($this->items[$key])`, `$counts[$key] ?? 0`.
constexpr void add_pairs_on_places(VariantList& list) {
    list.add_pairs({{.opcodes = {FETCH_OBJ_W}, .op1 = {This}, .op2 = {Const}, .fusions = kCarry},
                    {.opcodes = {FETCH_DIM_W},
                     .op1 = {Variable},
                     .op2 = {Slot},
                     .types = {kByIndex},
                     .fusions = kCarry}},
                   {{.opcodes = {ASSIGN_DIM},
                     .op1 = {Carried},
                     .op2 = {None, Slot},
                     .op3 = kTransferable,
                     .has_no_result = true}});
    const Family quiet_property{.opcodes = {FETCH_OBJ_IS}, .op1 = {This}, .op2 = {Const}, .fusions = kCarry};
    list.add_pairs({quiet_property,
                    {.opcodes = {FETCH_STATIC_PROP_IS}, .op1 = {Class}, .op2 = {Const}, .fusions = kCarry}},
                   {{.opcodes = {ISSET_ISEMPTY_DIM_OBJ},
                     .op1 = {Carried},
                     .op2 = {Slot},
                     .types = {kArray},
                     .fusions = kBranches},
                    {.opcodes = {FETCH_DIM_IS}, .op1 = {Carried}, .op2 = {Slot}, .types = {kArray}}});
    list.add_pairs({quiet_property,
                    {.opcodes = {FETCH_DIM_IS},
                     .op1 = {Variable},
                     .op2 = kReadable,
                     .types = {kArray},
                     .fusions = kCarry}},
                   {{.opcodes = {COALESCE}, .op1 = {Carried}}});
}

// `$token === T_STRING`, `$x < WIDTH`, and the arms of a `match` on an enum.
constexpr void add_pairs_on_constants(VariantList& list) {
    list.add_pairs(
        {{.opcodes = {FETCH_CONSTANT, FETCH_CLASS_CONSTANT}, .op1 = {Class}, .fusions = kCarry}},
        {{.opcodes = {IS_IDENTICAL, IS_NOT_IDENTICAL}, .op1 = {Slot}, .op2 = {Carried}, .fusions = kBranches},
         {.opcodes = {IS_EQUAL, CASE, CASE_STRICT},
          .op1 = {Slot},
          .op2 = {Carried},
          .fusions = {Fusion::JumpIfTrue}}});
    list.add_pairs(
        {{.opcodes = {FETCH_CONSTANT}, .op1 = {Class}, .fusions = kCarry}},
        {{.opcodes = kOrders, .op1 = {Slot}, .op2 = {Carried}, .types = {kInts}, .fusions = kBranches},
         {.opcodes = {MUL, MOD}, .op1 = {Slot}, .op2 = {Carried}, .types = {kInts}}});
}

// `count($this->items)` and `is_array($value)` in a namespace, `ord($text[$at])`.
constexpr void add_frameless_calls(VariantList& list) {
    list.add_pairs(
        {{.opcodes = {SEND_VAR}, .op2 = {None}, .fusions = kCarry, .moves = kEither},
         {.opcodes = {FETCH_OBJ_R}, .op1 = {This}, .op2 = {Const}, .fusions = kCarry},
         {.opcodes = {FETCH_DIM_R},
          .op1 = {Variable},
          .op2 = {Slot},
          .types = {kByOffset},
          .fusions = kCarry}},
        {{.opcodes = {DO_ICALL}, .op2 = {Carried}, .fusions = kJumps, .call_mode = CallMode::Frameless}});
    list.add({.opcodes = {DO_ICALL}, .fusions = kJumps, .counts = {1}, .call_mode = CallMode::Frameless});
    list.add({.opcodes = {DO_ICALL}, .counts = {2}, .call_mode = CallMode::Frameless});
}

// `$a * $b + $c`, `$row[$j - 1]`, `$n % 2 ? ...`, `$i < count($items)`.
constexpr void add_pairs_on_numbers(VariantList& list) {
    for (const Types types : {kInts, kFloats}) {
        const Family product{
            .opcodes = {MUL}, .op1 = {Slot}, .op2 = kReadable, .types = {types}, .fusions = kCarry};
        const Family sum{
            .opcodes = {ADD, SUB}, .op1 = {Slot}, .op2 = kReadable, .types = {types}, .fusions = kCarry};
        list.add_pairs(
            {product},
            {{.opcodes = {ADD, SUB, MUL},
              .op1 = {Carried},
              .op2 = kReadable,
              .types = {types},
              .fusions = kStores},
             {.opcodes = {ADD, SUB}, .op1 = {Slot}, .op2 = {Carried}, .types = {types}, .fusions = kStores}});
        list.add_pairs({product, sum}, {{.opcodes = {ASSIGN_OP},
                                         .op1 = {Variable},
                                         .op2 = {Carried},
                                         .types = {types},
                                         .operations = {ADD},
                                         .has_no_result = true}});
    }
    const Family index{
        .opcodes = {ADD, SUB}, .op1 = {Slot}, .op2 = kReadable, .types = {kInts}, .fusions = kCarry};
    list.add_pairs(
        {index},
        {{.opcodes = {FETCH_DIM_R}, .op1 = {Variable}, .op2 = {Carried}, .types = {kByIndex, kByOffset}},
         {.opcodes = {ADD, SUB}, .op1 = {Carried}, .op2 = kReadable, .types = {kInts}, .fusions = kStores},
         {.opcodes = {MOD, BW_AND}, .op1 = {Carried}, .op2 = {Const}, .types = {kInts}, .fusions = kStores}});
    list.add_pairs(
        {{.opcodes = {MOD, BW_AND}, .op1 = {Slot}, .op2 = kReadable, .types = {kInts}, .fusions = kCarry}},
        {{.opcodes = {JMPZ, JMPNZ}, .op1 = {Carried}},
         {.opcodes = {IS_IDENTICAL, IS_EQUAL},
          .op1 = {Carried},
          .op2 = {Const},
          .types = {kInts},
          .fusions = kBranches}});
    list.add_pairs(
        {{.opcodes = {STRLEN, COUNT}, .op1 = {Variable}, .fusions = kCarry}},
        {{.opcodes = {IS_SMALLER}, .op1 = {Slot}, .op2 = {Carried}, .types = {kInts}, .fusions = kBranches}});
}

// The step and the test of a `for`, and both ways to the top of a `foreach`.
constexpr void add_loop_ends(VariantList& list) {
    list.add_pairs(
        {{.opcodes = {JMP}}, {.opcodes = {FE_RESET_R}, .op1 = {Variable, Temporary}, .types = {kArray}}},
        {{.opcodes = {FE_FETCH_R}, .op2 = {None, Any}, .fusions = kStores}});
    const Family up{.opcodes = {PRE_INC}, .op1 = {Variable}, .types = {kInt}, .has_no_result = true};
    const Family down{.opcodes = {PRE_DEC}, .op1 = {Variable}, .types = {kInt}, .has_no_result = true};
    list.add_triples({up}, {{.opcodes = {STRLEN, COUNT}, .op1 = {Variable}, .fusions = kCarry}},
                     {{.opcodes = {IS_SMALLER},
                       .op1 = {Slot},
                       .op2 = {Carried},
                       .types = {kInts},
                       .fusions = {Fusion::JumpIfTrue}}});
    list.add_pairs(
        {up, down},
        {{.opcodes = kOrders, .op1 = kReadable, .op2 = kReadable, .types = {kInts}, .fusions = kBranches}});
}

constexpr void add_typed_operators(VariantList& list) {
    list.add({.opcodes = {ADD, SUB, MUL, DIV},
              .op1 = kReadable,
              .op2 = kReadable,
              .types = {kInts, kFloats},
              .fusions = kStores});
    list.add({.opcodes = {ADD, SUB, MUL, DIV},
              .op1 = kReadable,
              .op2 = kReadable,
              .types = {kIntAndFloat, kFloatAndInt}});
    list.add({.opcodes = {MOD, SL, SR, BW_OR, BW_AND, BW_XOR},
              .op1 = kReadable,
              .op2 = kReadable,
              .types = {kInts},
              .fusions = kStores});
    list.add({.opcodes = kOrders,
              .op1 = kReadable,
              .op2 = kReadable,
              .types = {kInts, kFloats},
              .fusions = kBranches});
    list.add({.opcodes = {IS_IDENTICAL, IS_NOT_IDENTICAL, IS_EQUAL, IS_NOT_EQUAL},
              .op1 = kReadable,
              .op2 = kReadable,
              .types = {kInts, kStrings},
              .fusions = kBranches});
    list.add({.opcodes = {IS_IDENTICAL, IS_NOT_IDENTICAL},
              .op1 = {Slot},
              .op2 = {Slot},
              .types = {kTwoObjects},
              .fusions = kBranches});
    list.add({.opcodes = {POST_INC}, .op1 = {Variable}, .types = {kInt}});
    list.add({.opcodes = {SPACESHIP}, .op1 = {Slot}, .op2 = {Slot}, .types = {kInts}});
    list.add({.opcodes = {CONCAT}, .op1 = kTransferable, .op2 = kReadable, .types = {kStrings}});
    list.add({.opcodes = {STRLEN}, .op1 = {Variable}, .types = {{Type::String}}, .fusions = kStores});
    list.add({.opcodes = {COUNT}, .op1 = {Variable}, .types = {kArray}, .fusions = kStores});
}

constexpr void add_typed_assignments(VariantList& list) {
    list.add({.opcodes = {ASSIGN},
              .op1 = {Variable},
              .op2 = kReadable,
              .types = {{Type::Undef, Type::Int}, {Type::Undef, Type::Float}},
              .has_no_result = true});
    list.add({.opcodes = {ASSIGN}, .op1 = {Variable}, .op2 = kTransferable, .has_no_result = true});
    list.add({.opcodes = {PRE_INC, PRE_DEC}, .op1 = {Variable}, .types = {kInt}, .has_no_result = true});
    const Family update{.opcodes = {ASSIGN_OP}, .op1 = {Variable}, .op2 = kReadable, .has_no_result = true};
    const auto add_updates = [&](Types types, const Choices<Opcode>& operations) {
        Family family = update;
        family.types = {types};
        family.operations = operations;
        list.add(family);
    };
    add_updates(kInts, {ADD, SUB, MUL, MOD, SL, SR, BW_OR, BW_AND, BW_XOR});
    add_updates(kFloats, {ADD, SUB, MUL, DIV});
    add_updates(kStrings, {CONCAT});
    list.add({.opcodes = {ASSIGN_OBJ_OP},
              .op1 = {This, Unowned},
              .op2 = {Const},
              .op3 = kReadable,
              .operations = {ADD, SUB, CONCAT},
              .has_no_result = true});
}

constexpr void add_typed_elements(VariantList& list) {
    list.add({.opcodes = {FETCH_DIM_IS}, .op1 = {Variable, Temporary}, .op2 = kReadable, .types = {kArray}});
    list.add(
        {.opcodes = {FETCH_LIST_R}, .op1 = {Slot}, .op2 = {Const}, .types = {kByIndex}, .fusions = kStores});
    list.add({.opcodes = {FETCH_DIM_R}, .op1 = {Const}, .op2 = {Slot}, .types = {kByIndex, kByName}});
    list.add({.opcodes = {FETCH_DIM_R},
              .op1 = {Variable, Temporary},
              .op2 = kReadable,
              .types = {kByIndex, kByName, kByOffset},
              .fusions = kStores});
    list.add({.opcodes = {ISSET_ISEMPTY_DIM_OBJ},
              .op1 = {Slot},
              .op2 = kReadable,
              .types = {kByIndex, kByName},
              .fusions = kBranches});
    list.add({.opcodes = {ASSIGN_DIM},
              .op1 = {Variable},
              .op2 = {Slot},
              .op3 = kTransferable,
              .types = {kByIndex},
              .has_no_result = true});
    list.add({.opcodes = {ASSIGN_DIM},
              .op1 = {Variable},
              .op2 = {None},
              .op3 = kTransferable,
              .types = {kArray},
              .has_no_result = true});
}

// With a known count, the loops over arguments and variables unroll.
constexpr void add_counted_calls(VariantList& list) {
    const Family variable{.opcodes = {SEND_VAR}, .op2 = {None}, .moves = kEither};
    const Family constant{.opcodes = {SEND_VAL}, .op1 = {Const}, .op2 = {None}};
    const Family to_unknown{.opcodes = {SEND_VAR_EX}, .op2 = {None}, .moves = kEither};
    list.add_pairs({variable, constant}, {variable, constant});
    list.add_pairs({to_unknown}, {to_unknown, {.opcodes = {DO_FCALL}, .op2 = {None}, .counts = {1}}});
    list.add_pairs({{.opcodes = {DO_ICALL}, .op2 = {None}, .counts = {1, 2, 3}}},
                   {{.opcodes = {ASSIGN}, .op1 = {Variable}, .op2 = {Temporary}, .has_no_result = true},
                    {.opcodes = {JMPZ, JMPNZ}, .op1 = {Temporary}}});
    list.add_pairs({{.opcodes = {INIT_METHOD_CALL}, .op1 = kObjects, .op2 = {Const}}},
                   {{.opcodes = {DO_FCALL}, .op2 = {None}, .counts = {0}}, variable});

    list.add({.opcodes = {DO_FCALL, DO_ICALL}, .op2 = {None}, .counts = kFewCounts});
    list.add({.opcodes = {DO_UCALL},
              .op2 = {Slot, None},
              .counts = {0, 1, 2, 3, kAnyCount},
              .call_mode = CallMode::Linked});
    list.add({.opcodes = {VERIFY_RETURN_TYPE},
              .op1 = {Temporary},
              .fusions = {Fusion::Return},
              .counts = kFewCounts});
    list.add({.opcodes = {RETURN}, .op1 = {Temporary, Variable, Const, Unowned}, .counts = kFewCounts});
}

constexpr void add_specialised(VariantList& list) {
    add_pairs_on_reads(list);
    add_pairs_on_places(list);
    add_pairs_on_constants(list);
    add_frameless_calls(list);
    add_pairs_on_numbers(list);
    add_loop_ends(list);
    add_typed_operators(list);
    add_typed_assignments(list);
    add_typed_elements(list);
    add_counted_calls(list);
}

} // namespace calf::variants
