/* The tables of descriptor forms and fields. */
#include "abi/descriptor.h"

static const struct {
    const char *name;
    size_t header_size, dimension_size;
} forms[DESCRIPTOR_FORM_COUNT] = {
    [DESCRIPTOR_FULL] = {"full", sizeof(SituDescriptor), sizeof(SituDimension)},
    [DESCRIPTOR_ADDRESS] = {"address", sizeof(void *), 0},
};

#define PLACE_OF(member) offsetof(SituDescriptor, member), sizeof((SituDescriptor *)0)->member

static const struct {
    size_t offset, size;
} fields[] = {
    [FIELD_BASE] = {PLACE_OF(base)},
    [FIELD_ELEMENT_SIZE] = {PLACE_OF(element_size)},
    [FIELD_VERSION] = {PLACE_OF(version)},
    [FIELD_RANK] = {PLACE_OF(rank)},
    [FIELD_ATTRIBUTE] = {PLACE_OF(attribute)},
    [FIELD_TYPE] = {PLACE_OF(type)},
    [FIELD_LOWER] = {PLACE_OF(dimensions[0].lower)},
    [FIELD_EXTENT] = {PLACE_OF(dimensions[0].extent)},
    [FIELD_STRIDE] = {PLACE_OF(dimensions[0].stride)},
};

const char *descriptor_form_name(DescriptorForm form)
{
    return forms[form].name;
}

int64_t descriptor_size(DescriptorForm form, int rank)
{
    return (int64_t)(forms[form].header_size + (size_t)rank * forms[form].dimension_size);
}

int64_t descriptor_field_offset(DescriptorField field, int dimension)
{
    return (int64_t)(fields[field].offset + (size_t)dimension * sizeof(SituDimension));
}

int64_t descriptor_field_size(DescriptorField field)
{
    return (int64_t)fields[field].size;
}
