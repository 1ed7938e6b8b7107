/* The C half of descriptors.f90. */
#include <ISO_Fortran_binding.h>

#include <assert.h>

extern int call_count;
double mean(const CFI_cdesc_t *values);

void scale_matrix(const CFI_cdesc_t *matrix, double factor)
{
    assert(matrix->rank == 2 && matrix->type == CFI_type_double && matrix->attribute == CFI_attribute_other);
    for (CFI_index_t j = 0; j < matrix->dim[1].extent; j++)
        for (CFI_index_t i = 0; i < matrix->dim[0].extent; i++)
            *(double *)CFI_address(matrix, (CFI_index_t[]){i, j}) *= factor;
}

void make_squares(CFI_cdesc_t *squares, int first, int last)
{
    int status = CFI_allocate(squares, (CFI_index_t[]){first}, (CFI_index_t[]){last}, 0);
    assert(status == CFI_SUCCESS);
    for (CFI_index_t i = first; i <= last; i++)
        *(int *)CFI_address(squares, &i) = (int)(i * i);
}

double mean_of_odd_positions(void)
{
    double values[] = {10, 0, 30, 0, 50};
    CFI_CDESC_T(1) whole, part;
    CFI_establish((CFI_cdesc_t *)&whole, values, CFI_attribute_other, CFI_type_double, 0, 1, (CFI_index_t[]){5});
    CFI_establish((CFI_cdesc_t *)&part, NULL, CFI_attribute_other, CFI_type_double, 0, 1, NULL);
    CFI_section((CFI_cdesc_t *)&part, (CFI_cdesc_t *)&whole, NULL, NULL, (CFI_index_t[]){2});
    call_count++;
    return mean((CFI_cdesc_t *)&part);
}
