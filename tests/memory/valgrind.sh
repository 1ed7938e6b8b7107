#!/usr/bin/env bash
# Runs programs under valgrind, which must find no invalid access and nothing definitely lost. With no stack for buffers,
# it sees every one of them. Usage: valgrind.sh COMPILER PROGRAM...
# RUN: %s %situ %root/tests/conformance/{storage,allocatables,reallocation,constructors,derived_types,rungs}/*.f90
set -uo pipefail
compiler=$1
shift
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
status=0
for source in "$@"; do
    read -ra flags <<<"$(sed -n 's/^! flags://p' "$source")"
    if ! "$compiler" -O1 -fstack-buffer-limit=0 -J "$folder" "${flags[@]}" "$source" -o "$folder/program" ||
        ! (cd "$folder" && valgrind -q --error-exitcode=99 --leak-check=full --show-leak-kinds=definite \
            --errors-for-leak-kinds=definite --undef-value-errors=no ./program >/dev/null </dev/null); then
        echo "$source is not clean"
        status=1
    fi
done
exit $status
