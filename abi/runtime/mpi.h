/* Lets a non-blocking call to MPI reach a section with gaps where it lies. */
#pragma once

#include "abi/descriptor.h"
#include "abi/runtime/signature.h"

/* Replaces a count and a datatype, which are about a dense copy of the section, by those of the same items in the
 * section itself. Gives 0, and changes nothing, if an item is not all within one element. */
SITU_FUNCTION(int32_t, situ_mpi_describe_section, CALLS_BACK, (READS, const SituDescriptor *, section),
              (WRITES, int32_t *, count), (WRITES, int32_t *, datatype));

/* MPI keeps the datatype for the operations that have been given it. */
SITU_FUNCTION(void, situ_mpi_free_datatype, CALLS_BACK, (WRITES, int32_t *, datatype));
