/* The items of input and output lists, and of namelist groups. */
#include "runtime/io/control_block.h"

static const struct {
    GfTypeCode code;
    void (*transfer)(GfParameters *parameters, void *address, int kind);
} item_types[] = {
    [SITU_ITEM_INTEGER] = {GF_INTEGER, gf_transfer_integer},
    [SITU_ITEM_REAL] = {GF_REAL, gf_transfer_real128},
    [SITU_ITEM_EXTENDED_REAL] = {GF_REAL, gf_transfer_real128},
    [SITU_ITEM_COMPLEX] = {GF_COMPLEX, gf_transfer_complex128},
    [SITU_ITEM_EXTENDED_COMPLEX] = {GF_COMPLEX, gf_transfer_complex128},
    [SITU_ITEM_LOGICAL] = {GF_LOGICAL, gf_transfer_logical},
    [SITU_ITEM_CHARACTER] = {GF_CHARACTER, NULL},
    [SITU_ITEM_RECORD] = {GF_DERIVED, NULL},
};

static int kind_of(SituItemType type, int64_t size)
{
    switch (type) {
    case SITU_ITEM_COMPLEX:
        return (int)size / 2;
    case SITU_ITEM_EXTENDED_REAL:
    case SITU_ITEM_EXTENDED_COMPLEX:
        return EXTENDED_KIND;
    case SITU_ITEM_CHARACTER:
        return 1;
    case SITU_ITEM_RECORD:
        return 0;
    default:
        return (int)size;
    }
}

static size_t length_of(SituItemType type, int64_t size)
{
    return type == SITU_ITEM_CHARACTER ? (size_t)size : 0;
}

static int descriptors_for(SituItemType type)
{
    return item_types[type].code == GF_COMPLEX ? 2 : 1;
}

static void transfer_element(SituIo *io, void *address, SituItemType type, int64_t size)
{
    if (type == SITU_ITEM_CHARACTER)
        gf_transfer_character(&io->parameters, address, (size_t)size);
    else
        item_types[type].transfer(&io->parameters, address, kind_of(type, size));
}

static void transfer(SituIo *io, char *first, SituItemType type, int64_t size, int64_t count, int64_t stride)
{
    io->descriptors_used += count * descriptors_for(type);
    if (count == 0 || (count > 1 && stride == size && size != 0)) {
        GfVector vector = gf_contiguous_vector(first, item_types[type].code, size, count);
        gf_transfer_array(&io->parameters, &vector, kind_of(type, size), length_of(type, size));
        return;
    }
    for (int64_t i = 0; i < count && situ_io_outcome(io) == SITU_IO_OK; i++)
        transfer_element(io, first + i * stride, type, size);
}

void situ_io_read(SituIo *io, void *first, SituItemType type, int64_t size, int64_t count, int64_t stride)
{
    transfer(io, first, type, size, count, stride);
}

void situ_io_write(SituIo *io, const void *first, SituItemType type, int64_t size, int64_t count, int64_t stride)
{
    transfer(io, (char *)first, type, size, count, stride);
}

void situ_io_write_scalar(SituIo *io, SituItemType type, int64_t size, int64_t bits, int64_t imaginary_bits)
{
    _Alignas(int64_t) char bytes[2 * WIDEST_KIND];
    int kind = kind_of(type, size);
    situ_store_integer((SituVariable){bytes, kind}, bits);
    situ_store_integer((SituVariable){bytes + kind, kind}, imaginary_bits);
    io->descriptors_used += descriptors_for(type);
    transfer_element(io, bytes, type, size);
}

void situ_io_namelist_item(SituIo *io, const char *name, void *address, SituItemType type, int64_t size, int32_t rank)
{
    if (io->statement == SITU_IO_READ)
        situ_io_note_namelist_name(io, name, rank, type == SITU_ITEM_PARENT);
    type = type == SITU_ITEM_PARENT ? SITU_ITEM_RECORD : type;
    GfType described = {.element_size = (size_t)size, .rank = (int8_t)rank, .code = (int8_t)item_types[type].code};
    if (io->next_item_is_defined)
        situ_io_describe_defined_item(io, name, address, described);
    else
        gf_st_set_nml_var(&io->parameters, address, name, kind_of(type, size), length_of(type, size), described);
    io->namelist_dimension = 0;
    io->namelist_stride = 1;
}

void situ_io_namelist_bounds(SituIo *io, int64_t lower, int64_t extent)
{
    gf_st_set_nml_var_dim(&io->parameters, io->namelist_dimension++, io->namelist_stride, lower, lower + extent - 1);
    io->namelist_stride *= extent;
}
