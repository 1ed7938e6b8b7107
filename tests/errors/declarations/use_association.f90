! What a USE statement can name, and what may be done with its names.
module first
  integer :: shared, unreferenced, visible
  integer, private :: secret
end module

module second
  integer :: shared, unreferenced
end module

module circular
  use circular ! error: module 'circular' uses itself
end module

subroutine too_early
  use nowhere_to_be_found ! error: cannot find module 'nowhere_to_be_found'
end subroutine

program user
  use first
  use second
  use first, only: secret ! error: 'secret' is private to module 'first'
  use first, only: visibel ! error: did you mean 'visible'?
  use, intrinsic :: second ! error: there is no intrinsic module 'second'
  real :: visible ! error: comes from module 'first', and cannot be declared again
  use second, only: unreferenced ! error: USE must come before
  shared = 1 ! error: 'shared' is ambiguous
end program
