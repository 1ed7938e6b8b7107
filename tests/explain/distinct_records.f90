! Records that own storage are copied between distinct variables without a temporary.
! RUN: %situ -Warray-temporaries -c %s 2>&1 | FileCheck %s --implicit-check-not=warning
subroutine distinct(to, from, whole, first, second)
  type word
    sequence
    character(:), allocatable :: text
  end type
  type(word) :: to(:), from(:)
  type(word), allocatable :: whole(:)
  type(word), target :: first(:), second(:)
  to = from
  whole = from
  first = from
  ! CHECK: distinct_records.f90:[[@LINE+1]]:3: warning:
  first = second
  ! CHECK: distinct_records.f90:[[@LINE+1]]:3: warning:
  to(2:) = to(:size(to) - 1)
end subroutine
