/* Random numbers, from libgfortran's generator: a seed gives the numbers that it gives with gfortran. */
#include "abi/runtime/program.h"
#include "runtime/io/libgfortran.h"

static const struct {
    void (*one)(void *harvest);
    void (*many)(GfVector *harvest);
} generators[REAL_KIND_COUNT] = {{gf_random_r4, gf_arandom_r4},
                                 {gf_random_r8, gf_arandom_r8},
                                 {gf_random_r10, gf_arandom_r10},
                                 {gf_random_r16, gf_arandom_r16}};

void situ_random_number(SituVariable first, SituExtent extent)
{
    const RealModel *model = real_model((int)first.size);
    if (extent.count > 1 && extent.stride == model->size) {
        GfVector harvest = gf_contiguous_vector(first.address, GF_REAL, model->size, extent.count);
        generators[model - real_models].many(&harvest);
        return;
    }
    for (int64_t i = 0; i < extent.count; i++)
        generators[model - real_models].one(situ_vector_element(first, extent, i).address);
}

/* A vector of integers is aligned, so its stride is a whole number of them. */
static GfVector *describe_seed(GfVector *vector, SituVariable first, SituExtent extent)
{
    if (!first.address)
        return NULL;
    *vector = gf_contiguous_vector(first.address, GF_INTEGER, first.size, extent.count);
    vector->stride = extent.stride / first.size;
    vector->offset = -vector->stride;
    return vector;
}

static bool is_wide(SituVariable variable)
{
    return variable.address && variable.size == sizeof(int64_t);
}

void situ_random_seed(SituVariable size, SituVariable put, SituExtent put_extent, SituVariable get,
                      SituExtent get_extent)
{
    GfVector put_vector, get_vector;
    GfVector *source = describe_seed(&put_vector, put, put_extent);
    GfVector *destination = describe_seed(&get_vector, get, get_extent);
    if (is_wide(size) || is_wide(put) || is_wide(get)) {
        gf_random_seed_i8(size.address, source, destination);
        return;
    }
    int32_t count = 0;
    gf_random_seed_i4(size.address ? &count : NULL, source, destination);
    situ_store_integer(size, count);
}

void situ_random_init(SituVariable repeatable, SituVariable image_distinct)
{
    gf_random_init(situ_load_integer(repeatable, false) != 0, situ_load_integer(image_distinct, false) != 0, 0);
}
