! F2018 19.5.1.4: an internal procedure shares its host's variables, also those that it reaches only through another
! internal procedure, a statement function, a namelist or its own declarations.
program host_association
  call host(3, 'abcd')
contains
  subroutine host(n, text)
    character(*) :: text
    call outer(n, text)
  end subroutine
end program

recursive subroutine outer(n, text)
  character(*) :: text
  character(40) :: record
  integer :: automatic(n), shadowed
  namelist /group/ listed
  shifted(x) = x + offset

  offset = 0.5
  shadowed = 1
  automatic = n
  if (n > 1) call outer(n - 1, text(2:))
  call first()
  if (sum(automatic) /= n * (n + 1)) error stop 1
  if (shadowed /= 1) error stop 2
  if (size(sized()) /= n + len(text)) error stop 3
  if (listed /= 12) error stop 4
contains
  subroutine first()
    integer :: shadowed
    shadowed = 2
    call second()
  end subroutine

  subroutine second()
    automatic = automatic + 1
    if (shifted(1.0) /= 1.5) error stop 5
    record = '&group listed=12 /'
    read (record, nml=group)
  end subroutine

  function sized()
    real :: sized(n + len(text))
    sized = 0
  end function
end subroutine
