/* C's view of Fortran descriptors (F2018 18.5). The layout and the codes are GCC's, so an object compiled with either
 * compiler's header works with both. The functions are in libgfortran, which every situ program links. */
#ifndef ISO_FORTRAN_BINDING_H
#define ISO_FORTRAN_BINDING_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CFI_VERSION 1
#define CFI_MAX_RANK 15

typedef ptrdiff_t CFI_index_t;
typedef int8_t CFI_rank_t;
typedef int8_t CFI_attribute_t;
typedef int16_t CFI_type_t;

typedef struct CFI_dim_t {
    CFI_index_t lower_bound;
    CFI_index_t extent;
    CFI_index_t sm; /* the stride, in bytes */
} CFI_dim_t;

#define SITU_CFI_MEMBERS(dimension_count)                                                                              \
    void *base_addr;                                                                                                   \
    size_t elem_len;                                                                                                   \
    int version;                                                                                                       \
    CFI_rank_t rank;                                                                                                   \
    CFI_attribute_t attribute;                                                                                         \
    CFI_type_t type;                                                                                                   \
    CFI_dim_t dim[dimension_count];

typedef struct CFI_cdesc_t {
    SITU_CFI_MEMBERS()
} CFI_cdesc_t;

/* Storage for a descriptor of this rank. */
#define CFI_CDESC_T(rank)                                                                                              \
    struct {                                                                                                           \
        SITU_CFI_MEMBERS((rank) > 0 ? (rank) : 1)                                                                      \
    }

#define CFI_attribute_pointer 0
#define CFI_attribute_allocatable 1
#define CFI_attribute_other 2

/* An intrinsic type's code has its category in the low byte and its kind in the high one. These are for LP64. */
#define SITU_CFI_INTEGER(kind) (1 + 256 * (kind))
#define SITU_CFI_LOGICAL(kind) (2 + 256 * (kind))
#define SITU_CFI_REAL(kind) (3 + 256 * (kind))
#define SITU_CFI_COMPLEX(kind) (4 + 256 * (kind))
#define SITU_CFI_CHARACTER(kind) (5 + 256 * (kind))

#define CFI_type_signed_char SITU_CFI_INTEGER(1)
#define CFI_type_short SITU_CFI_INTEGER(2)
#define CFI_type_int SITU_CFI_INTEGER(4)
#define CFI_type_long SITU_CFI_INTEGER(8)
#define CFI_type_long_long SITU_CFI_INTEGER(8)
#define CFI_type_size_t SITU_CFI_INTEGER(8)
#define CFI_type_int8_t SITU_CFI_INTEGER(1)
#define CFI_type_int16_t SITU_CFI_INTEGER(2)
#define CFI_type_int32_t SITU_CFI_INTEGER(4)
#define CFI_type_int64_t SITU_CFI_INTEGER(8)
#define CFI_type_int_least8_t SITU_CFI_INTEGER(1)
#define CFI_type_int_least16_t SITU_CFI_INTEGER(2)
#define CFI_type_int_least32_t SITU_CFI_INTEGER(4)
#define CFI_type_int_least64_t SITU_CFI_INTEGER(8)
#define CFI_type_int_fast8_t SITU_CFI_INTEGER(1)
#define CFI_type_int_fast16_t SITU_CFI_INTEGER(8)
#define CFI_type_int_fast32_t SITU_CFI_INTEGER(8)
#define CFI_type_int_fast64_t SITU_CFI_INTEGER(8)
#define CFI_type_intmax_t SITU_CFI_INTEGER(8)
#define CFI_type_intptr_t SITU_CFI_INTEGER(8)
#define CFI_type_ptrdiff_t SITU_CFI_INTEGER(8)
#define CFI_type_Bool SITU_CFI_LOGICAL(1)
#define CFI_type_float SITU_CFI_REAL(4)
#define CFI_type_double SITU_CFI_REAL(8)
#define CFI_type_float_Complex SITU_CFI_COMPLEX(4)
#define CFI_type_double_Complex SITU_CFI_COMPLEX(8)
#define CFI_type_char SITU_CFI_CHARACTER(1)
#define CFI_type_struct 6
#define CFI_type_cptr 7
#define CFI_type_cfunptr 8
#define CFI_type_other (-1)
#define CFI_type_long_double SITU_CFI_REAL(10)
#define CFI_type_long_double_Complex SITU_CFI_COMPLEX(10)

/* GCC's extensions, among them the parts of a code. */
#define CFI_type_float128 SITU_CFI_REAL(16)
#define CFI_type_float128_Complex SITU_CFI_COMPLEX(16)
#define CFI_type_int128_t SITU_CFI_INTEGER(16)
#define CFI_type_int_least128_t SITU_CFI_INTEGER(16)
#define CFI_type_int_fast128_t SITU_CFI_INTEGER(16)
#define CFI_type_ucs4_char SITU_CFI_CHARACTER(4)
#define CFI_type_mask 0xFF
#define CFI_type_kind_shift 8
#define CFI_type_Integer SITU_CFI_INTEGER(0)
#define CFI_type_Logical SITU_CFI_LOGICAL(0)
#define CFI_type_Real SITU_CFI_REAL(0)
#define CFI_type_Complex SITU_CFI_COMPLEX(0)
#define CFI_type_Character SITU_CFI_CHARACTER(0)

#define CFI_SUCCESS 0
#define CFI_ERROR_BASE_ADDR_NULL 2
#define CFI_ERROR_BASE_ADDR_NOT_NULL 3
#define CFI_INVALID_ELEM_LEN 4
#define CFI_INVALID_RANK 5
#define CFI_INVALID_TYPE 6
#define CFI_INVALID_ATTRIBUTE 7
#define CFI_INVALID_EXTENT 8
#define CFI_INVALID_DESCRIPTOR 10
#define CFI_ERROR_MEM_ALLOCATION 11
#define CFI_ERROR_OUT_OF_BOUNDS 12

void *CFI_address(const CFI_cdesc_t *dv, const CFI_index_t subscripts[]);
int CFI_allocate(CFI_cdesc_t *dv, const CFI_index_t lower_bounds[], const CFI_index_t upper_bounds[], size_t elem_len);
int CFI_deallocate(CFI_cdesc_t *dv);
int CFI_establish(CFI_cdesc_t *dv, void *base_addr, CFI_attribute_t attribute, CFI_type_t type, size_t elem_len,
                  CFI_rank_t rank, const CFI_index_t extents[]);
int CFI_is_contiguous(const CFI_cdesc_t *dv);
int CFI_section(CFI_cdesc_t *result, const CFI_cdesc_t *source, const CFI_index_t lower_bounds[],
                const CFI_index_t upper_bounds[], const CFI_index_t strides[]);
int CFI_select_part(CFI_cdesc_t *result, const CFI_cdesc_t *source, size_t displacement, size_t elem_len);
int CFI_setpointer(CFI_cdesc_t *result, CFI_cdesc_t *source, const CFI_index_t lower_bounds[]);

#ifdef __cplusplus
}
#endif

#endif
