! Each team has the number that formed it, and END TEAM returns to the parent, also after an EXIT or a jump to it.
! flags: -fcoarray=single
program main
  use iso_fortran_env
  implicit none
  type(team_type) :: outer, inner(2)
  integer :: a[2:*], i, status

  if (team_number() /= -1) error stop 1
  status = 9
  form team (7, outer, new_index=1, stat=status)
  if (status /= 0 .or. team_number(outer) /= 7 .or. team_number() /= -1) error stop 2
  change team (outer)
    if (number_here() /= 7) error stop 3
    do i = 1, 2
      form team (10*i, inner(i))
    end do
    do i = 1, 2
      nested: change team (inner(i), stat=status)
        if (team_number() /= 10*i .or. team_number(get_team()) /= 10*i) error stop 4
        if (team_number(get_team(parent_team)) /= 7 .or. team_number(get_team(initial_team)) /= -1) error stop 5
        status = 9
        if (i == 1) exit nested
        go to 10
        error stop 6
10    end team (stat=status) nested
      if (status /= 0 .or. number_here() /= 7) error stop 7
    end do
    sync team (outer)
    a[2, team=outer] = 5
    if (a[2, team_number=7] /= 5) error stop 8
    if (this_image(outer) /= 1 .or. num_images(team=outer) /= 1 .or. num_images(7) /= 1) error stop 9
    if (any(this_image(a, outer) /= [2]) .or. this_image(a, 1, outer) /= 2) error stop 10
    if (image_index(a, [2], outer) /= 1 .or. image_index(a, [3], team_number=7) /= 0) error stop 11
  end team
  if (team_number() /= -1) error stop 12
contains
  pure integer function number_here()
    number_here = team_number()
  end function
end program
