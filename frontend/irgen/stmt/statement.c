/* Statements: the choice among them, and the constructs that choose or give names. */
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/call.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/intrinsic/intrinsic.h"
#include "frontend/irgen/expr/opaque.h"
#include "frontend/irgen/expr/values.h"
#include "frontend/irgen/expr/variable.h"
#include "frontend/irgen/stmt/debugger.h"
#include "frontend/irgen/stmt/io/io.h"
#include "frontend/irgen/stmt/statements.h"
#include "frontend/tree/intrinsic.h"

#include <string.h>

/* A longer IF construct is a flat row of tests, so that the depth of the IR does not grow with it. */
enum { MOST_NESTED_BRANCHES = 6 };

/* ---- IF and SELECT CASE */

static IrValue *gen_branch_condition(Generator *g, const Branch *branch)
{
    g->b->source = statement_source(g, branch->range);
    return gen_condition(g, branch->condition);
}

static void gen_nested_branches(Generator *g, const Branch *branches, int count)
{
    if (!branches->condition) {
        gen_block(g, &branches->body);
        return;
    }
    IrOp *choice = ir_begin_if(g->b, gen_branch_condition(g, branches));
    gen_block(g, &branches->body);
    if (count > 1) {
        ir_else(g->b, choice, NULL, 0);
        gen_nested_branches(g, branches + 1, count - 1);
    }
    ir_end(g->b, choice, NULL, 0);
}

/* `condition` is NULL for the last resort. */
static void gen_flat_branch(Generator *g, const Branch *branch, IrValue *condition, Exit *done)
{
    IrOp *choice = condition ? ir_begin_if(g->b, condition) : NULL;
    gen_block(g, &branch->body);
    if (choice) {
        take_exit(g, done);
        ir_end(g->b, choice, NULL, 0);
    }
}

static void gen_if(Generator *g, const Stmt *stmt, Exit *done)
{
    const Branch *branches = stmt->choice.branches.items;
    int count = stmt->choice.branches.count;
    if (count <= MOST_NESTED_BRANCHES) {
        gen_nested_branches(g, branches, count);
        return;
    }
    for (int i = 0; i < count; i++)
        gen_flat_branch(g, &branches[i], branches[i].condition ? gen_branch_condition(g, &branches[i]) : NULL, done);
}

static IrValue *compare_with_case(Generator *g, IrOpcode comparison, Value selector, const Expr *limit)
{
    if (!limit)
        return ir_bool(g->b, true);
    Value value = gen_value(g, limit);
    if (is_string(limit->type))
        return ir_binary(g->b, comparison, compare_strings(g, selector, value),
                         ir_integer(g->module, ir_type(IR_I32), 0));
    if (!ir_types_match(selector.scalar->type, value.scalar->type))
        return ir_binary(g->b, comparison, ir_to_index(g->b, selector.scalar), ir_to_index(g->b, value.scalar));
    return ir_binary(g->b, comparison, selector.scalar, value.scalar);
}

static IrValue *is_in_range(Generator *g, Value selector, CaseRange range)
{
    if (range.low == range.high)
        return compare_with_case(g, OP_EQ, selector, range.low);
    IrValue *is_high_enough = compare_with_case(g, OP_GE, selector, range.low);
    return ir_binary(g->b, OP_AND, is_high_enough, compare_with_case(g, OP_LE, selector, range.high));
}

static void gen_select_case(Generator *g, const Stmt *stmt, Exit *done)
{
    const Expr *expr = stmt->choice.selector;
    Value selector = is_string(expr->type) ? gen_value(g, expr) : gen_detached_value(g, expr);
    for (int i = 0; i < stmt->choice.branches.count; i++) {
        const Branch *branch = &stmt->choice.branches.items[i];
        IrValue *matches = NULL;
        for (int j = 0; j < branch->cases.count; j++) {
            IrValue *is_in = is_in_range(g, selector, branch->cases.items[j]);
            matches = matches ? ir_binary(g->b, OP_OR, matches, is_in) : is_in;
        }
        gen_flat_branch(g, branch, matches, done);
    }
}

/* ---- Jumps that choose */

static void gen_go_to(Generator *g, const Stmt *stmt)
{
    const Block *targets = &stmt->jump.targets;
    if (!stmt->jump.selector) {
        gen_jump(g, targets->items[0]);
        return;
    }
    IrValue *selector = gen_index(g, stmt->jump.selector);
    for (int i = 0; i < targets->count; i++)
        gen_jump_if(g, OP_EQ, selector, i + 1, targets->items[i]);
}

static void gen_arithmetic_if(Generator *g, const Stmt *stmt)
{
    IrValue *selector = gen_scalar(g, stmt->jump.selector);
    gen_jump_if(g, OP_LT, selector, 0, stmt->jump.targets.items[0]);
    gen_jump_if(g, OP_EQ, selector, 0, stmt->jump.targets.items[1]);
    gen_jump(g, stmt->jump.targets.items[2]);
}

/* ---- ASSOCIATE and BLOCK */

static Binding gen_selector(Generator *g, const Symbol *name)
{
    const Expr *selector = name->value;
    if (selector->rank > 0) {
        /* A name that stands for an expression is contiguous, and a section of a constant need not be. */
        bool is_in_place = expr_is_variable(selector) || expr_is_simply_contiguous(selector);
        const char *purpose = arena_format(g->arena, "the selector of %s", name->name);
        return (Binding){.ref = (is_in_place ? gen_bounded_array : gen_array_copy)(g, selector, purpose)};
    }
    Value value = expr_is_variable(selector) ? gen_value(g, selector) : gen_detached_value(g, selector);
    /* Programs change such a record through a binding, which gfortran allows. */
    if (selector->kind == EXPR_CONSTANT && selector->type.category == TYPE_DERIVED)
        value = temporary_copy(g, value, selector->type, "the value of an expression");
    return (Binding){.address = value_address(g, value, selector->type), .length = value.length};
}

/* The name in a block of a SELECT TYPE has the type of the guard. */
static Binding with_type_of_name(Generator *g, Binding binding, const Symbol *name)
{
    Type selected = name->value->type;
    if (!selected.is_polymorphic)
        return binding;
    if (binding.ref)
        binding.dynamic_type = dynamic_type_of_ref(g, binding.ref, selected);
    if (is_whole_with(name->value, ATTR_POINTER | ATTR_ALLOCATABLE))
        binding.dynamic_type =
            or_declared_type(g, binding.ref ? binding.ref : binding.address, binding.dynamic_type, selected);
    if (name->type.is_polymorphic)
        return binding;
    if (binding.ref)
        return (Binding){.ref = as_exact_type(g, binding.ref, name->type)};
    binding.length = is_string(name->type) ? dynamic_size(g, binding.dynamic_type, selected) : NULL;
    return binding;
}

static void gen_scoped_block(Generator *g, const Stmt *stmt)
{
    const SymbolList *symbols = &stmt->block.scope->symbols;
    IrOp *construct = begin_named_construct(g);
    for (int i = 0; i < symbols->count; i++) {
        const Symbol *symbol = symbols->items[i];
        if (symbol_has(symbol, ATTR_ASSOCIATE_NAME) && is_assumed_rank(symbol->value))
            declare_symbol(g, symbol, binding_with_rank(g, symbol, binding_of(g, symbol->value->symbol)));
        else if (symbol_has(symbol, ATTR_ASSOCIATE_NAME))
            declare_symbol(g, symbol, with_type_of_name(g, gen_selector(g, symbol), symbol));
        else
            create_variable(g, symbol);
    }
    gen_block(g, &stmt->block.body);
    end_named_construct(g, construct);
}

/* ---- Any statement */

/* Results in a BLOCK's specification end before its statements start (F2018 7.5.6.3). The others here may run on
 * several threads. */
static bool keeps_results(const Stmt *stmt)
{
    return stmt->kind != STMT_BLOCK && stmt->kind != STMT_DO_CONCURRENT && stmt->kind != STMT_FORALL &&
           stmt->kind != STMT_DIRECTIVE;
}

/* Any of these may be left by EXIT. */
static void gen_construct(Generator *g, const Stmt *stmt)
{
    Exit *done = begin_exit(g);
    pointer_map_put(g->arena, &g->procedure->exits, stmt, done);
    ConstructLevel construct = begin_construct(g, keeps_results(stmt));
    if (stmt->kind == STMT_IF)
        gen_if(g, stmt, done);
    else if (stmt->kind == STMT_SELECT_CASE)
        gen_select_case(g, stmt, done);
    else if (stmt->kind == STMT_DO)
        gen_do(g, stmt);
    else if (stmt->kind == STMT_DO_CONCURRENT)
        gen_do_concurrent(g, stmt);
    else
        gen_scoped_block(g, stmt);
    end_construct(g, construct);
    end_exit(g, done);
}

static bool is_captured(const Symbol *variable)
{
    const ProcedureList *internals = &variable->scope->procedure->internals;
    for (int i = 0; i < internals->count; i++)
        for (int j = 0; j < internals->items[i]->captured.count; j++)
            if (internals->items[i]->captured.items[j] == variable)
                return true;
    return false;
}

/* Can a procedure that is given `target` change `value`? It has no other way to a plain local, and F2018 15.5.2.13
 * leaves it none to a plain dummy. An address that may have been kept counts only if the target may lie behind it. */
static bool may_change_with(const Expr *value, const Expr *target)
{
    const Symbol *from = expr_owner(value), *to = expr_root_symbol(target);
    while (to && symbol_has(to, ATTR_ASSOCIATE_NAME))
        to = expr_root_symbol(to->value);
    unsigned reachable = expr_owner(target) ? ATTRS_OF_TARGETS & ~ATTR_KEPT : ATTRS_OF_TARGETS;
    return !from || !to || from == to || symbol_is_static(from) || symbol_has(from, reachable) || is_captured(from);
}

/* F2018 15.4.3.4.3: the subroutine gets the right-hand side as if it were in parentheses. A needless copy is dear where
 * the subroutine recurses over a tree, and so copies each subtree again. */
static void gen_defined_assignment(Generator *g, const Expr *call)
{
    Expr *value = call->call.arguments.items[1];
    const Symbol *dummy = call->call.callee->type.interface->dummies.items[1];
    bool is_only_read = symbol_has(dummy, ATTR_INTENT_IN) && !symbol_has(dummy, ATTR_INTENT_OUT);
    if (expr_is_variable(value) && !symbol_has(dummy, ATTR_VALUE | ATTR_POINTER | ATTR_ALLOCATABLE) &&
        (!is_only_read || may_change_with(value, call->call.arguments.items[0]))) {
        Expr *variable = value;
        value = arena_copy(g->arena, variable, sizeof *variable);
        value->kind = EXPR_PARENS;
        value->operand = variable;
    }
    Expr *arguments[] = {call->call.arguments.items[0], value};
    Expr protected_call = *call;
    protected_call.call.arguments.items = arguments;
    gen_procedure_call(g, &protected_call);
}

static void gen_action(Generator *g, const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_ASSIGN:
        if (stmt->assign.target->type.is_polymorphic)
            gen_polymorphic_assignment(g, stmt->assign.target, stmt->assign.value);
        else if (stmt->assign.target->rank > 0)
            gen_array_assignment(g, stmt);
        else
            gen_scalar_assignment(g, stmt->assign.target, stmt->assign.value);
        break;
    case STMT_POINTER_ASSIGN: {
        const Expr *pointer = stmt->assign.target;
        gen_pointer_assignment(g, gen_descriptor_address(g, pointer), expr_whole_symbol(pointer), stmt->assign.value,
                               stmt->assign.bounds);
        break;
    }
    case STMT_DEFINED_ASSIGN:
    case STMT_CALL:
        if (stmt->expr->rank > 0 && stmt->kind == STMT_DEFINED_ASSIGN)
            gen_array_assignment(g, stmt);
        else if (stmt->expr->rank > 0)
            gen_elemental_call(g, stmt);
        else if (stmt->kind == STMT_DEFINED_ASSIGN)
            gen_defined_assignment(g, stmt->expr);
        else
            gen_subroutine_call(g, stmt->expr);
        break;
    case STMT_IF:
    case STMT_SELECT_CASE:
    case STMT_DO:
    case STMT_DO_CONCURRENT:
    case STMT_ASSOCIATE:
    case STMT_BLOCK:
        gen_construct(g, stmt);
        break;
    case STMT_WHERE:
        gen_where(g, stmt);
        break;
    case STMT_FORALL:
        gen_forall(g, stmt);
        break;
    case STMT_EXIT:
        take_exit(g, pointer_map_get(&g->procedure->exits, stmt->construct));
        break;
    case STMT_CYCLE:
        take_exit(g, pointer_map_get(&g->procedure->cycles, stmt->construct));
        break;
    case STMT_GO_TO:
        gen_go_to(g, stmt);
        break;
    case STMT_ARITHMETIC_IF:
        gen_arithmetic_if(g, stmt);
        break;
    case STMT_CONTINUE:
        break;
    case STMT_RETURN:
        take_exit(g, g->procedure->return_exit);
        break;
    case STMT_STOP:
        gen_stop(g, stmt);
        break;
    case STMT_ALLOCATE:
        gen_allocate(g, stmt);
        break;
    case STMT_DEALLOCATE:
        gen_deallocate(g, stmt);
        break;
    case STMT_DIRECTIVE:
        gen_directive(g, stmt->directive);
        break;
    case STMT_IO:
        gen_io_statement(g, stmt->io);
        break;
    }
}

void gen_statement(Generator *g, const Stmt *stmt)
{
    const IrSource *outer = g->b->source;
    g->b->source = statement_source(g, stmt->range);
    ConstructLevel construct = begin_construct(g, keeps_results(stmt));
    gen_action(g, stmt);
    end_construct(g, construct);
    g->b->source = outer;
}
