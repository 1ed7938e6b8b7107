! --run passes on arguments, input and the exit status, and leaves nothing behind.
! RUN: mkdir work scratch; cd work; export TMPDIR=$PWD/../scratch
! RUN: echo 20 | %situ --run %s -- 'two words' -o > ../output; test $? = 3
! RUN: FileCheck %s < ../output
! CHECK: 2 two words 40
! RUN: echo 'print "(i0)", sum([1, 2, 3]); end' | %situ --run - | grep -x 6
! RUN: echo 'print "(i0)", N; end' | %situ --run -cpp -DN=7 - | grep -x 7
! RUN: echo 'x = (' | not %situ --run - 2>&1 | grep '^<stdin>:1:6: error'
! RUN: find . ../scratch -mindepth 1 | count 0
module factors
  integer :: factor = 2
end module

program run
  use factors
  character(len=9) :: first
  integer :: n
  call get_command_argument(1, first)
  read *, n
  print '(i0, 1x, a, 1x, i0)', command_argument_count(), first, factor * n
  stop 3
end program
