! flags: -fcoarray=single
use iso_fortran_env
type(team_type) :: team
real :: a[*]
real, allocatable :: b[:]
change team (team)
  allocate (b[*])               ! error: not supported: allocating a coarray inside CHANGE TEAM
end team
form team (1, i)                ! error: 'team_variable' of 'form team' cannot be
sync team (1)                   ! error: 'team' of 'sync team' cannot be
i = team_number(2)              ! error: 'team' of 'team_number' cannot be
a[1, team=1] = 0                ! error: 'team' of '[]' cannot be
a[1, colour=1] = 0              ! error: an image selector does not take 'colour'
a[1, stat=i] = 0                ! error: not supported: STAT= in an image selector
end
