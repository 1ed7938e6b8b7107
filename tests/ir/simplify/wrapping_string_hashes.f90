! A statement that multiplies or shifts its own variable wraps, however small the factor, and ABS sees the wrapped sign.
! Subscripts in such a statement stay plain.
!
! RUN: %situ -O0 -fwrapv %s -o %t && %t > expected
! RUN: for level in -O2 '-O3 -march=native'; do %situ $level %s -o %t && %t | diff - expected || exit; done
! RUN: %situ --emit=ir %s | FileCheck %s
! CHECK-LABEL: func {{.*}}product_of_next
! CHECK-NOT:   add {{.*}}wraps
! CHECK:       mul {{.*}}wraps
module hashes
  implicit none
  type hasher
    integer :: state
  end type
contains
  integer function negated(text) result(h)
    character(4), intent(in) :: text
    integer :: i
    h = 1299709
    do i = 1, len(text)
      h = -101*h + ichar(text(i:i))
    end do
    h = abs(h)
  end function

  integer function polynomial(text) result(h)
    character(*), intent(in) :: text
    integer :: i
    h = 7
    do i = 1, len(text)
      h = 31*h + ichar(text(i:i))
    end do
    h = modulo(h, 1021)
  end function

  integer function shifted(text) result(h)
    character(*), intent(in) :: text
    integer :: i
    h = 5381
    do i = 1, len(text)
      h = iand(ishft(h, 5), huge(h)) + h + ichar(text(i:i))
    end do
    h = abs(h)
  end function

  integer function mixed(text)
    character(*), intent(in) :: text
    type(hasher) :: self
    integer :: i
    self%state = 17
    do i = 1, len(text)
      self%state = ieor(self%state, ichar(text(i:i)))*131
    end do
    mixed = max(self%state, 0)
  end function

  integer function product_of_next(a, i) result(p)
    integer, intent(in) :: a(*), i
    p = 2
    p = p*a(i + 1)
  end function
end module

program wrapping_string_hashes
  use hashes
  implicit none
  character(12) :: text
  integer :: i
  do i = 1, 20
    write (text, '(i0, a)') 7919*i, 'abcdef'
    print *, negated(text), polynomial(text), shifted(text), mixed(text)
  end do
end program
