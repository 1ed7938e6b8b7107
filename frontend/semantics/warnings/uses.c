/* Which variables a statement reads, and which it sets. */
#include "frontend/semantics/warnings/warnings.h"
#include "frontend/tree/intrinsic.h"

static void read_value(UseVisitor *visitor, const Expr *expr);

static bool is_designator(const Expr *expr)
{
    return expr && expr_root_symbol(expr);
}

static void read_subscripts(UseVisitor *visitor, const Expr *designator)
{
    for (const Expr *part = designator; part; part = expr_base(part)) {
        for (int i = 0; part->kind == EXPR_SUBSCRIPT && i < part->subscript.count; i++) {
            const Subscript *item = &part->subscript.items[i];
            const Expr *values[] = {item->value, item->first, item->last, item->step};
            for (int j = 0; j < COUNT_OF(values); j++)
                read_value(visitor, values[j]);
        }
        if (part->kind == EXPR_SUBSTRING) {
            read_value(visitor, part->substring.first);
            read_value(visitor, part->substring.last);
        }
    }
}

static void use(UseVisitor *visitor, const Expr *expr, UseKind kind)
{
    if (!is_designator(expr)) {
        read_value(visitor, expr);
        return;
    }
    read_subscripts(visitor, expr);
    visitor->variable(visitor, expr, kind);
}

static void set_symbol(UseVisitor *visitor, Symbol *symbol)
{
    visitor->variable(visitor, &(Expr){.kind = EXPR_VARIABLE, .type = symbol->type, .symbol = symbol}, USE_SET);
}

static void use_control(UseVisitor *visitor, const LoopControl *control)
{
    read_value(visitor, control->first);
    read_value(visitor, control->last);
    read_value(visitor, control->step);
    if (control->variable)
        set_symbol(visitor, control->variable);
}

void visit_item_uses(UseVisitor *visitor, const ExprList *items, UseKind kind)
{
    for (int i = 0; i < items->count; i++) {
        const Expr *item = items->items[i];
        if (item->kind == EXPR_IMPLIED_DO) {
            use_control(visitor, &item->implied_do.control);
            visit_item_uses(visitor, &item->implied_do.items, kind);
        } else {
            use(visitor, item, kind);
        }
    }
}

/* An INTENT(IN) argument is often there only for its type or shape. */
static void use_arguments(UseVisitor *visitor, const Expr *call)
{
    const SymbolList *dummies = &call->call.callee->type.interface->dummies;
    for (int i = 0; i < call->call.arguments.count; i++) {
        const Expr *actual = call->call.arguments.items[i];
        unsigned attributes = i < dummies->count ? dummies->items[i]->attributes : 0;
        if (attributes & ATTR_VALUE || !is_designator(actual))
            read_value(visitor, actual);
        else if ((attributes & (ATTR_INTENT_IN | ATTR_INTENT_OUT | ATTR_TARGET)) == ATTR_INTENT_IN)
            read_subscripts(visitor, actual);
        else
            use(visitor, actual, USE_OTHER);
    }
}

static void use_intrinsic_arguments(UseVisitor *visitor, const Expr *call)
{
    const Intrinsic *row = call->intrinsic.row;
    bool may_set = row->class != INTRINSIC_ELEMENTAL && row->class != INTRINSIC_TRANSFORMATIONAL;
    for (int i = 0; i < call->intrinsic.arguments.count; i++) {
        const Expr *actual = call->intrinsic.arguments.items[i];
        bool is_unread = row->class == INTRINSIC_INQUIRY || (row->id == INTRINSIC_MERGE && i < 2) ||
                         (row->id == INTRINSIC_IEEE_VALUE && i == 0) || actual == intrinsic_argument(call, "mold");
        if (row->id == INTRINSIC_ALLOCATED || row->id == INTRINSIC_ASSOCIATED) /* it may guard a later read */
            use(visitor, actual, USE_OTHER);
        else if (is_unread && is_designator(actual))
            read_subscripts(visitor, actual);
        else if (!is_unread)
            use(visitor, actual, may_set ? USE_OTHER : USE_READ);
    }
}

static bool read_part(const Expr *expr, void *visitor)
{
    if (is_designator(expr))
        use(visitor, expr, USE_READ);
    else if (expr->kind == EXPR_CALL)
        use_arguments(visitor, expr);
    else if (expr->kind == EXPR_INTRINSIC)
        use_intrinsic_arguments(visitor, expr);
    else
        return true;
    return false;
}

static void read_value(UseVisitor *visitor, const Expr *expr)
{
    expr_walk(expr, read_part, visitor);
}

static void use_in_io(UseVisitor *visitor, const IoStatement *io)
{
    bool is_written = io->unit && io->unit->type.category == TYPE_CHARACTER && io->kind == IO_WRITE;
    use(visitor, io->unit, is_written ? USE_SET : USE_READ);
    read_value(visitor, io->format);
    for (int i = 0; i < io->specifiers.count; i++)
        use(visitor, io->specifiers.items[i].value, USE_OTHER);
    visit_item_uses(visitor, &io->items, io->kind == IO_WRITE ? USE_READ : USE_OTHER);
    for (int i = 0; io->namelist && i < io->namelist->members.count; i++)
        set_symbol(visitor, io->namelist->members.items[i]);
}

static void use_in_allocation(UseVisitor *visitor, const Stmt *stmt)
{
    read_value(visitor, stmt->allocate.source);
    for (int i = 0; i < stmt->allocate.objects.count; i++) {
        const Allocation *item = &stmt->allocate.objects.items[i];
        for (int d = 0; item->bounds && d < item->object->rank; d++) {
            read_value(visitor, item->bounds[d].lower);
            read_value(visitor, item->bounds[d].upper);
        }
        use(visitor, item->object, USE_OTHER);
    }
    use(visitor, stmt->allocate.stat, USE_OTHER);
    use(visitor, stmt->allocate.errmsg, USE_OTHER);
}

/* The tests of ELSE IF and ELSEWHERE may not be made. */
typedef struct {
    UseVisitor visitor, *outer;
} LaterTests;

static void note_unless_read(UseVisitor *visitor, const Expr *designator, UseKind kind)
{
    UseVisitor *outer = ((LaterTests *)visitor)->outer;
    if (kind != USE_READ)
        outer->variable(outer, designator, kind);
}

bool visit_uses(UseVisitor *visitor, const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_ASSIGN:
    case STMT_POINTER_ASSIGN:
        use(visitor, stmt->assign.value, stmt->kind == STMT_ASSIGN ? USE_READ : USE_OTHER);
        use(visitor, stmt->assign.target, stmt->kind == STMT_ASSIGN ? USE_SET : USE_OTHER);
        return true;
    case STMT_DEFINED_ASSIGN:
    case STMT_CALL:
        read_value(visitor, stmt->expr);
        return true;
    case STMT_IF:
    case STMT_SELECT_CASE:
    case STMT_WHERE:
        read_value(visitor, stmt->choice.selector);
        for (int i = 0; i < stmt->choice.branches.count; i++) {
            const Expr *condition = stmt->choice.branches.items[i].condition;
            if (i == 0)
                read_value(visitor, condition);
            else
                read_value(&(LaterTests){{note_unless_read}, visitor}.visitor, condition);
        }
        return true;
    case STMT_DO:
        use_control(visitor, &stmt->loop.control);
        read_value(visitor, stmt->loop.condition);
        return true;
    case STMT_DO_CONCURRENT:
    case STMT_FORALL:
        for (int i = 0; i < stmt->concurrent.controls.count; i++)
            use_control(visitor, &stmt->concurrent.controls.items[i]);
        read_value(visitor, stmt->concurrent.mask);
        return true;
    case STMT_ASSOCIATE:
        for (int i = 0; i < stmt->block.scope->symbols.count; i++)
            use(visitor, stmt->block.scope->symbols.items[i]->value, USE_OTHER);
        return true;
    case STMT_GO_TO:
    case STMT_ARITHMETIC_IF:
        read_value(visitor, stmt->jump.selector);
        return true;
    case STMT_STOP:
        read_value(visitor, stmt->stop.code);
        return true;
    case STMT_ALLOCATE:
    case STMT_DEALLOCATE:
        use_in_allocation(visitor, stmt);
        return true;
    case STMT_IO:
        use_in_io(visitor, stmt->io);
        return true;
    default:
        return stmt->kind == STMT_BLOCK || stmt->kind == STMT_EXIT || stmt->kind == STMT_CYCLE ||
               stmt->kind == STMT_CONTINUE || stmt->kind == STMT_RETURN;
    }
}
