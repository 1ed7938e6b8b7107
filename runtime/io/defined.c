/* Defined input/output. The library calls a function here, which calls the program's procedure in situ's convention and
 * passes its failure on to the parent statement, as not every version of the library does. */
#include "abi/descriptor.h"
#include "abi/runtime/intrinsics.h"
#include "runtime/io/control_block.h"

#include <stdlib.h>

enum { MESSAGE_LENGTH = 256 };

/* The dummies that both kinds of procedure have. A little-endian integer may be read as one of a smaller kind. */
typedef struct {
    int64_t unit, status;
    char message[MESSAGE_LENGTH + 1];
} Child;

static Child begin_child(const DefinedTransfer *transfer, const int32_t *unit)
{
    Child child = {.unit = *unit};
    memset(child.message, ' ', MESSAGE_LENGTH);
    transfer->parent->unit_of_child = unit;
    return child;
}

static void end_child(const DefinedTransfer *transfer, Child *child)
{
    transfer->parent->unit_of_child = NULL;
    int64_t status = situ_load_integer((SituVariable){&child->status, transfer->kind}, 0);
    if (status == 0)
        return;
    child->message[situ_len_trim(child->message, MESSAGE_LENGTH)] = '\0';
    gf_generate_error(&transfer->parent->parameters, (int)situ_nearest_in_kind(status, sizeof(int)),
                      *child->message ? child->message : "A procedure for defined input/output failed");
}

static void call_unformatted(const GfObject *object, const int32_t *unit)
{
    typedef void Polymorphic(void *, int64_t *, int64_t *, char *, const void *, int64_t);
    typedef void Plain(void *, int64_t *, int64_t *, char *, int64_t);
    const DefinedTransfer *transfer = object->context;
    Child child = begin_child(transfer, unit);
    if (transfer->dynamic_type)
        ((Polymorphic *)transfer->procedure)(object->address, &child.unit, &child.status, child.message,
                                             transfer->dynamic_type, MESSAGE_LENGTH);
    else
        ((Plain *)transfer->procedure)(object->address, &child.unit, &child.status, child.message, MESSAGE_LENGTH);
    end_child(transfer, &child);
}

/* One block holds the descriptor and the values. */
static SituDescriptor *values_of_dt(const SituIo *io, int32_t kind)
{
    int64_t count = situ_io_dt_values(io, (SituVariable){0});
    SituDescriptor *copy = malloc(sizeof *copy + sizeof(SituDimension) + (size_t)(count * kind));
    if (!copy)
        gf_os_error("Cannot call a procedure for defined input/output");
    *copy = (SituDescriptor){.base = &copy->dimensions[1], .element_size = (size_t)kind, .rank = 1};
    copy->dimensions[0] = (SituDimension){1, count, kind};
    situ_io_dt_values(io, (SituVariable){copy->base, kind});
    return copy;
}

static void call_formatted(const GfObject *object, const int32_t *unit, char *type, const GfVector *values,
                           int32_t *status, char *message, size_t type_length)
{
    typedef void Polymorphic(void *, int64_t *, char *, SituDescriptor *, int64_t *, char *, const void *, size_t,
                             int64_t);
    typedef void Plain(void *, int64_t *, char *, SituDescriptor *, int64_t *, char *, size_t, int64_t);
    (void)values;
    (void)status;
    (void)message;
    const DefinedTransfer *transfer = object->context;
    SituDescriptor *list = values_of_dt(transfer->parent, transfer->kind);
    Child child = begin_child(transfer, unit);
    if (transfer->dynamic_type)
        ((Polymorphic *)transfer->procedure)(object->address, &child.unit, type, list, &child.status, child.message,
                                             transfer->dynamic_type, type_length, MESSAGE_LENGTH);
    else
        ((Plain *)transfer->procedure)(object->address, &child.unit, type, list, &child.status, child.message,
                                       type_length, MESSAGE_LENGTH);
    free(list);
    end_child(transfer, &child);
}

void situ_io_defined(SituIo *io, void *item, const void *procedure, const void *dynamic_type, int32_t kind)
{
    if (situ_io_outcome(io) != SITU_IO_OK)
        return;
    bool is_formatted = io->parameters.transfer.format.text || io->parameters.common.flags & GF_LIST_DIRECTED;
    GfObject object = {item, &(DefinedTransfer){NULL, io, procedure, dynamic_type, kind}};
    gf_transfer_derived(&io->parameters, &object, is_formatted ? (void *)call_formatted : (void *)call_unformatted);
    io->descriptors_used++;
}

/* Otherwise the parent would look for the end of a record that the child has passed, and so skip the next one. */
void situ_io_tell_parent(const SituIo *child)
{
    GfProgress own = child->parameters.transfer.progress;
    GfTransfer *parent = &child->parent->parameters.transfer;
    bool ended_record = own.list_ended_record || own.format_ended_record;
    if (parent->common.flags & GF_LIST_DIRECTED)
        parent->progress.list_ended_record = ended_record;
    else if (parent->format.text)
        parent->progress.format_ended_record = ended_record;
}

/* ---- Namelists */

void situ_io_namelist_procedure(SituIo *io, const void *procedure, const void *dynamic_type, int32_t kind)
{
    DefinedTransfer *transfer = malloc(sizeof *transfer);
    if (!transfer)
        gf_os_error("Cannot describe a namelist group");
    *transfer = (DefinedTransfer){io->transfers, io, procedure, dynamic_type, kind};
    io->transfers = transfer;
    io->next_item_is_defined = true;
}

void situ_io_describe_defined_item(SituIo *io, const char *name, void *address, GfType type)
{
    io->next_item_is_defined = false;
    gf_st_set_nml_dtio_var(&io->parameters, address, name, 0, 0, type, (void *)call_formatted, io->transfers);
}

void situ_io_release_transfers(SituIo *io)
{
    free(io->format_copy);
    for (DefinedTransfer *transfer = io->transfers, *next; transfer; transfer = next) {
        next = transfer->next;
        free(transfer);
    }
}

SituIoOutcome situ_io_end_calling_back(SituIo *io)
{
    return situ_io_end(io);
}
