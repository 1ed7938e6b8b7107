/* Puts each specifier of an I/O statement in its place in libgfortran's parameter block.
 *
 * Every transfer is complete when its statement ends, as F2018 12.6.2.5 allows. So the library never sees a transfer's
 * ASYNCHRONOUS=, nor any ID= or PENDING=. */
#include "runtime/io/control_block.h"

typedef enum {
    FORM_IGNORED,
    FORM_TEXT_FIRST,
    FORM_LENGTH_FIRST,
    FORM_INTEGER,
    FORM_NARROW_RESULT,
    FORM_WIDE_RESULT,
} FieldForm;

typedef struct {
    FieldForm form;
    uint16_t offset;
    uint8_t bit; /* from FLAG_BITS on, in INQUIRE's second word of flags */
} Field;

enum { FLAG_BITS = 32 };

/* clang-format off */
#define FORM_OF(member)                         \
    _Generic(((GfParameters *)0)->member,       \
             GfTextFirst: FORM_TEXT_FIRST,      \
             GfLengthFirst: FORM_LENGTH_FIRST,  \
             int64_t: FORM_INTEGER,             \
             int32_t *: FORM_NARROW_RESULT,     \
             int64_t *: FORM_WIDE_RESULT)
#define FIELD(id, member, bit) [SITU_SPECIFIER_##id] = {FORM_OF(member), offsetof(GfParameters, member), bit}

static const Field common_fields[SITU_SPECIFIER_COUNT] = {
    FIELD(IOSTAT, common.iostat, 5),
    FIELD(IOMSG, common.iomsg, 6),
};

static const Field transfer_fields[SITU_SPECIFIER_COUNT] = {
    FIELD(REC, transfer.rec, 9),
    FIELD(SIZE, transfer.size, 10),
    FIELD(IOLENGTH, transfer.iolength, 11),
    FIELD(FMT, transfer.format, 12),
    FIELD(ADVANCE, transfer.advance, 13),
    FIELD(NML, transfer.namelist, 15),
    FIELD(POS, transfer.pos, 17),
    FIELD(BLANK, transfer.blank, 19),
    FIELD(DECIMAL, transfer.decimal, 20),
    FIELD(DELIM, transfer.delim, 21),
    FIELD(PAD, transfer.pad, 22),
    FIELD(ROUND, transfer.round, 23),
    FIELD(SIGN, transfer.sign, 24),
};

static const Field open_fields[SITU_SPECIFIER_COUNT] = {
    FIELD(RECL, open.recl, 7),
    FIELD(FILE, open.file, 8),
    FIELD(STATUS, open.status, 9),
    FIELD(ACCESS, open.access, 10),
    FIELD(FORM, open.form, 11),
    FIELD(BLANK, open.blank, 12),
    FIELD(POSITION, open.position, 13),
    FIELD(ACTION, open.action, 14),
    FIELD(DELIM, open.delim, 15),
    FIELD(PAD, open.pad, 16),
    FIELD(CONVERT, open.convert, 17),
    FIELD(DECIMAL, open.decimal, 18),
    FIELD(ENCODING, open.encoding, 19),
    FIELD(ROUND, open.round, 20),
    FIELD(SIGN, open.sign, 21),
    FIELD(ASYNCHRONOUS, open.asynchronous, 22),
    FIELD(NEWUNIT, open.newunit, 23),
    FIELD(READONLY, open.is_read_only, 24),
    FIELD(CARRIAGECONTROL, open.carriage_control, 25),
    FIELD(SHARE, open.share, 26),
};

static const Field close_fields[SITU_SPECIFIER_COUNT] = {
    FIELD(STATUS, close.status, 7),
};

static const Field inquire_fields[SITU_SPECIFIER_COUNT] = {
    FIELD(EXIST, inquire.exist, 7),
    FIELD(OPENED, inquire.opened, 8),
    FIELD(NUMBER, inquire.number, 9),
    FIELD(NAMED, inquire.named, 10),
    FIELD(NEXTREC, inquire.nextrec, 11),
    FIELD(RECL, inquire.recl, 12),
    FIELD(POS, inquire.pos, 13),
    FIELD(FILE, inquire.file, 14),
    FIELD(ACCESS, inquire.access, 15),
    FIELD(FORM, inquire.form, 16),
    FIELD(BLANK, inquire.blank, 17),
    FIELD(POSITION, inquire.position, 18),
    FIELD(ACTION, inquire.action, 19),
    FIELD(DELIM, inquire.delim, 20),
    FIELD(PAD, inquire.pad, 21),
    FIELD(NAME, inquire.name, 22),
    FIELD(SEQUENTIAL, inquire.sequential, 23),
    FIELD(DIRECT, inquire.direct, 24),
    FIELD(FORMATTED, inquire.formatted, 25),
    FIELD(UNFORMATTED, inquire.unformatted, 26),
    FIELD(READ, inquire.read, 27),
    FIELD(WRITE, inquire.write, 28),
    FIELD(READWRITE, inquire.readwrite, 29),
    FIELD(CONVERT, inquire.convert, 30),
    FIELD(ASYNCHRONOUS, inquire.asynchronous, 32),
    FIELD(DECIMAL, inquire.decimal, 33),
    FIELD(ENCODING, inquire.encoding, 34),
    FIELD(ROUND, inquire.round, 35),
    FIELD(SIGN, inquire.sign, 36),
    FIELD(SIZE, inquire.size, 38),
    FIELD(STREAM, inquire.stream, 40),
    FIELD(SHARE, inquire.share, 41),
    FIELD(CARRIAGECONTROL, inquire.carriage_control, 42),
};
/* clang-format on */

static Field field_for(SituIoStatement statement, SituIoSpecifier specifier)
{
    if (common_fields[specifier].form != FORM_IGNORED)
        return common_fields[specifier];
    switch (statement) {
    case SITU_IO_READ:
    case SITU_IO_WRITE:
    case SITU_IO_LENGTH:
        return transfer_fields[specifier];
    case SITU_IO_OPEN:
        return open_fields[specifier];
    case SITU_IO_CLOSE:
        return close_fields[specifier];
    case SITU_IO_INQUIRE:
        return inquire_fields[specifier];
    default:
        return (Field){.form = FORM_IGNORED};
    }
}

/* Marks a field as in use, and returns its address. */
static void *use_field(GfParameters *parameters, Field field)
{
    if (field.bit < FLAG_BITS) {
        parameters->common.flags |= UINT32_C(1) << field.bit;
    } else {
        parameters->common.flags |= GF_HAS_MORE_FLAGS;
        parameters->inquire.more_flags |= UINT32_C(1) << (field.bit - FLAG_BITS);
    }
    return (char *)parameters + field.offset;
}

/* The result starts as the variable's value, since the library may leave it alone. */
static void *add_result(SituIo *io, SituIoSpecifier specifier, SituVariable variable, bool is_wide)
{
    IoResult *result = &io->results[io->result_count++];
    *result = (IoResult){.variable = variable, .specifier = specifier, .is_wide = is_wide};
    situ_store_integer((SituVariable){&result->wide, is_wide ? sizeof result->wide : sizeof result->narrow},
                       situ_load_integer(variable, 0));
    return &result->wide;
}

void situ_io_specify(SituIo *io, SituIoSpecifier specifier, void *address, int64_t size)
{
    SituVariable variable = {address, size};
    if (specifier == SITU_SPECIFIER_IOSTAT || specifier == SITU_SPECIFIER_ID || specifier == SITU_SPECIFIER_PENDING)
        situ_store_integer(variable, 0);
    if (specifier == SITU_SPECIFIER_NML)
        io->has_namelist = true;
    if (specifier == SITU_SPECIFIER_NML && io->statement == SITU_IO_READ)
        io->parameters.common.flags |= GF_READS_NAMELIST;

    Field field = field_for(io->statement, specifier);
    if (field.form == FORM_IGNORED)
        return;
    void *place = use_field(&io->parameters, field);
    if (field.form == FORM_TEXT_FIRST)
        *(GfTextFirst *)place = (GfTextFirst){address, (size_t)size};
    else if (field.form == FORM_LENGTH_FIRST)
        *(GfLengthFirst *)place = (GfLengthFirst){(size_t)size, address};
    else
        *(void **)place = add_result(io, specifier, variable, field.form == FORM_WIDE_RESULT);
}

void situ_io_specify_integer(SituIo *io, SituIoSpecifier specifier, int64_t value)
{
    Field field = field_for(io->statement, specifier);
    if (field.form == FORM_INTEGER)
        *(int64_t *)use_field(&io->parameters, field) = value;
}
