/* Statement labels. A labelled statement is preceded by a CONTINUE, which is what jumps go to. */
#include "frontend/semantics/statements/statements.h"
#include "frontend/semantics/warnings/warnings.h"

#include <string.h>

typedef struct {
    const SyntaxStmt *syntax;
    Stmt *target; /* NULL if the statement cannot be jumped to */
    const Extent *block;
    int position;
    const Construct *concurrent_loop, *directive;
} Label;

struct LabelUse {
    int label, position;
    SourceRange range;
    Stmt **jump;
    Expr **format;
    const Construct *concurrent_loop, *directive;
};

static const char *label_key(const Body *body, int label)
{
    return arena_format(body->sema->arena, "%d", label);
}

void define_label(Body *body, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    const char *key = label_key(body, syntax->label);
    const Label *earlier = string_map_get(&body->labels, key);
    if (earlier) {
        diag_error(sema->diags, syntax->range, "label %d is defined twice", syntax->label);
        diag_note(sema->diags, earlier->syntax->range, "the first definition is here");
        return;
    }
    Label *label = ARENA_NEW(sema->arena, Label);
    *label = (Label){syntax,
                     NULL,
                     body->extent,
                     body->position,
                     enclosing_construct(body, STMT_DO_CONCURRENT),
                     enclosing_construct(body, STMT_DIRECTIVE)};
    if (!is_specification_statement(syntax) && !enclosing_construct(body, STMT_WHERE) &&
        !enclosing_construct(body, STMT_FORALL))
        label->target = add_statement(body, STMT_CONTINUE, syntax->range);
    string_map_put(sema->arena, &body->labels, key, label);
}

static LabelUse *add_use(Body *body, int label, SourceRange range)
{
    LabelUse *use = ARENA_NEW(body->sema->arena, LabelUse);
    *use = (LabelUse){.label = label, .position = body->position, .range = range};
    use->concurrent_loop = enclosing_construct(body, STMT_DO_CONCURRENT);
    use->directive = enclosing_construct(body, STMT_DIRECTIVE);
    VECTOR_PUSH(body->sema->arena, &body->label_uses, use);
    return use;
}

void use_jump_label(Body *body, int label, SourceRange range, Stmt **slot)
{
    add_use(body, label, range)->jump = slot;
}

void use_format_label(Body *body, int label, SourceRange range, Expr **slot)
{
    add_use(body, label, range)->format = slot;
}

static const char *use_fault(const LabelUse *use, const Label *label)
{
    if (!label)
        return "is not defined";
    if (use->format)
        return label->syntax->kind == SYNTAX_FORMAT ? NULL : "is not on a FORMAT statement";
    if (!label->target)
        return "is on a statement that cannot be jumped to";
    if (!extent_holds(label->block, use->position) && !can_enter(label->block, use->position))
        return "is inside a construct, which cannot be entered by a jump";
    if (use->directive != label->directive)
        return "is outside this construct of OpenMP, which cannot be left by a jump";
    if (use->concurrent_loop != label->concurrent_loop)
        return "is outside this DO CONCURRENT, which cannot be left by a jump";
    return NULL;
}

static Stmt *target_from_outside(Body *body, const LabelUse *use, const Label *label)
{
    if (body->sema->file->options->standard)
        reject_extension(body->sema, use->range, "a jump into a construct");
    else if (!body->sema->options->is_legacy)
        diag_warning(body->sema->diags, use->range,
                     "label %d is inside a construct, which a standard program does not enter by a jump", use->label);
    Stmt *end = shared_loop_end(body, label->block, label->target, use->position);
    if (!end)
        note_entry(body, label->block, use->position);
    return end ? end : label->target;
}

void resolve_labels(Body *body)
{
    for (int i = 0; i < body->label_uses.count; i++) {
        const LabelUse *use = body->label_uses.items[i];
        const Label *label = string_map_get(&body->labels, label_key(body, use->label));
        const char *fault = use_fault(use, label);
        if (fault) {
            diag_error(body->sema->diags, use->range, "label %d %s", use->label, fault);
        } else if (use->format) {
            const char *format = label->syntax->format;
            *use->format = make_string(body->sema, format, (int64_t)strlen(format), label->syntax->range);
        } else {
            Stmt *target = *use->jump =
                extent_holds(label->block, use->position) ? label->target : target_from_outside(body, use, label);
            target->is_forward_target |= use->position < label->position;
            target->is_backward_target |= use->position >= label->position;
        }
    }
}

const SyntaxStmt *labelled_statement(const Body *body, int label)
{
    const Label *found = string_map_get(&body->labels, label_key(body, label));
    return found ? found->syntax : NULL;
}

bool can_jump_to(const Body *body, int label, bool is_listed)
{
    const Label *found = string_map_get(&body->labels, label_key(body, label));
    return !use_fault(&(LabelUse){.position = body->position, .directive = enclosing_construct(body, STMT_DIRECTIVE)},
                      found) &&
           (is_listed || extent_holds(found->block, body->position));
}
