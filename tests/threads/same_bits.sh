#!/bin/bash
# same_bits.sh SITU SOURCE PROGRAM [FLAGS]: built with -fparallel, the program must print the same for 1, 2 and 3 threads,
# however finely its work is cut. Lines that start with "exact" must also be those of a serial build.
set -eo pipefail
situ=$1 source=$2 program=$3
shift 3
"$situ" "$@" "$source" -o "$program.serial"
"$situ" "$@" -fparallel "$source" -o "$program"
"$program.serial" | grep ^exact > "$program.expected"
export OMP_WAIT_POLICY=passive
for threshold in 1 5000; do
    for threads in 1 2 3; do
        SITU_PARALLEL_THRESHOLD=$threshold OMP_NUM_THREADS=$threads "$program" > "$program.$threads"
        diff "$program.1" "$program.$threads"
    done
    grep ^exact "$program.1" | diff "$program.expected" -
done
