/* GNU's intrinsic procedures. Each takes the arguments of its subroutine form, and returns what its function form
 * gives. A name may have trailing blanks. A status is 0 or, unless a comment says otherwise, the system's errno. */
#pragma once

#include "abi/runtime/signature.h"

/* ---- Files */

SITU_FUNCTION(int32_t, situ_gnu_access, IO, (READS, SituVariable, name), (READS, SituVariable, mode));
SITU_FUNCTION(int32_t, situ_gnu_chdir, IO, (READS, SituVariable, name), (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_chmod, IO, (READS, SituVariable, name), (READS, SituVariable, mode),
              (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_getcwd, IO, (WRITES, SituVariable, name), (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_link, IO, (READS, SituVariable, old_name), (READS, SituVariable, new_name),
              (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_symlnk, IO, (READS, SituVariable, old_name), (READS, SituVariable, new_name),
              (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_rename, IO, (READS, SituVariable, old_name), (READS, SituVariable, new_name),
              (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_unlink, IO, (READS, SituVariable, name), (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_stat, IO, (READS, SituVariable, name), (WRITES, SituVariable, values),
              (VALUE, SituExtent, extent), (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_lstat, IO, (READS, SituVariable, name), (WRITES, SituVariable, values),
              (VALUE, SituExtent, extent), (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_fstat, IO, (READS, SituVariable, unit), (WRITES, SituVariable, values),
              (VALUE, SituExtent, extent), (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_umask, IO, (READS, SituVariable, mask), (WRITES, SituVariable, old));

/* ---- Units. The status of a transfer is -1 at the end of the file. */

SITU_FUNCTION(int32_t, situ_gnu_fget, IO, (WRITES, SituVariable, character), (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_fgetc, IO, (READS, SituVariable, unit), (WRITES, SituVariable, character),
              (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_fput, IO, (READS, SituVariable, character), (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_fputc, IO, (READS, SituVariable, unit), (READS, SituVariable, character),
              (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_fnum, IO, (READS, SituVariable, unit));
SITU_FUNCTION(void, situ_gnu_fseek, IO, (READS, SituVariable, unit), (READS, SituVariable, offset),
              (READS, SituVariable, whence), (WRITES, SituVariable, status));
SITU_FUNCTION(int64_t, situ_gnu_ftell, IO, (READS, SituVariable, unit), (WRITES, SituVariable, offset));
SITU_FUNCTION(int32_t, situ_gnu_isatty, IO, (READS, SituVariable, unit));
SITU_FUNCTION(void, situ_gnu_ttynam, IO, (READS, SituVariable, unit), (WRITES, SituVariable, name));

/* ---- The process. A handler is a procedure, whose size is 0, or an integer such as SIG_IGN. */

SITU_FUNCTION(int32_t, situ_gnu_getpid, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(int32_t, situ_gnu_getuid, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(int32_t, situ_gnu_getgid, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(void, situ_gnu_getlog, IO, (WRITES, SituVariable, name));
SITU_FUNCTION(int32_t, situ_gnu_hostnm, IO, (WRITES, SituVariable, name), (WRITES, SituVariable, status));
SITU_FUNCTION(int32_t, situ_gnu_ierrno, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(void, situ_gnu_gerror, IO, (WRITES, SituVariable, message));
SITU_FUNCTION(void, situ_gnu_perror, IO, (READS, SituVariable, prefix));
SITU_FUNCTION(void, situ_gnu_backtrace, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(int32_t, situ_gnu_system, IO, (READS, SituVariable, command),
              (WRITES, SituVariable, status)); /* as waitpid has it */
SITU_FUNCTION(int32_t, situ_gnu_kill, CALLS_BACK, (READS, SituVariable, process), (READS, SituVariable, number),
              (WRITES, SituVariable, status));
SITU_FUNCTION(int64_t, situ_gnu_signal, IO, (READS, SituVariable, number), (READS, SituVariable, handler),
              (WRITES, SituVariable, previous));
SITU_FUNCTION(void, situ_gnu_alarm, IO, (READS, SituVariable, seconds), (READS, SituVariable, handler),
              (WRITES, SituVariable, remaining));
SITU_FUNCTION(int64_t, situ_gnu_malloc, IO, (READS, SituVariable, size));
/* Compiled code may have reached the block through its address. */
SITU_FUNCTION(void, situ_gnu_free, CALLS_BACK, (READS, SituVariable, address));

/* ---- Time */

SITU_FUNCTION(int64_t, situ_gnu_time, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(int64_t, situ_gnu_mclock, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(double, situ_gnu_second, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(double, situ_gnu_secnds, IO, (READS, SituVariable, start));
SITU_FUNCTION(double, situ_gnu_etime, IO, (WRITES, SituVariable, values), (VALUE, SituExtent, extent),
              (WRITES, SituVariable, total));
SITU_FUNCTION(double, situ_gnu_dtime, IO, (WRITES, SituVariable, values), (VALUE, SituExtent, extent),
              (WRITES, SituVariable, total));
SITU_FUNCTION(void, situ_gnu_ctime, IO, (READS, SituVariable, moment), (WRITES, SituVariable, text));
SITU_FUNCTION(void, situ_gnu_fdate, IO, (WRITES, SituVariable, text));
SITU_FUNCTION(void, situ_gnu_gmtime, IO, (READS, SituVariable, moment), (WRITES, SituVariable, values),
              (VALUE, SituExtent, extent));
SITU_FUNCTION(void, situ_gnu_ltime, IO, (READS, SituVariable, moment), (WRITES, SituVariable, values),
              (VALUE, SituExtent, extent));
SITU_FUNCTION(void, situ_gnu_idate, IO, (WRITES, SituVariable, values), (VALUE, SituExtent, extent));
SITU_FUNCTION(void, situ_gnu_itime, IO, (WRITES, SituVariable, values), (VALUE, SituExtent, extent));

/* ---- The generator of g77, which is not RANDOM_NUMBER's */

SITU_FUNCTION(float, situ_gnu_rand, IO, (READS, SituVariable, flag));
SITU_FUNCTION(int32_t, situ_gnu_irand, IO, (READS, SituVariable, flag));
SITU_FUNCTION(void, situ_gnu_srand, IO, (READS, SituVariable, seed));
