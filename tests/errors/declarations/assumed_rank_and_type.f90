! What has an assumed rank or type must be a dummy, and can do little but be passed on and inquired about.
subroutine declarations(a, b, c, d, e)
  real :: local(..)                  ! error: has an assumed rank, so it must be a dummy
  real, value :: a(..)               ! error: has an assumed rank, so it cannot be passed by VALUE
  real :: b(2, ..)                   ! error: '..' is not allowed here
  type(*) :: other                   ! error: has an assumed type, so it must be a dummy
  type(*), intent(out) :: c          ! error: has an assumed type, so it cannot be
  type(*), pointer :: d              ! error: has an assumed type, so it cannot be
  type(*) :: e(3)                    ! error: has an assumed type, so it cannot have an explicit shape
end subroutine

subroutine uses(x, p, t, s)
  real :: x(..), y(2)
  real, pointer :: p(..)
  type(*) :: t, s(*)
  x = 1                              ! error: 'x' has an assumed rank
  y = x(1)                           ! error: 'x' has an assumed rank
  y = sum(x)                         ! error: 'x' has an assumed rank
  nullify (p)                        ! error: 'p' has an assumed rank
  print *, t                         ! error: 't' has an assumed type
  k = kind(t)                        ! error: 't' has an assumed type
  call vector(x)                     ! error: must have an assumed rank
  call each(x)                       ! error: must have an assumed rank
  call unknown(x)                    ! error: needs an explicit interface
  call vector(s)                     ! error: must be real(4), not type(*)
  call anything(t)                   ! error: cannot be given a TYPE(*) object
  select rank (y)                    ! error: must have an assumed rank
  end select
  select rank (p)
  rank (*)                           ! error: never has an assumed size
  rank (16)                          ! error: a rank must be from 0 to 15
  rank (1)
    p = reshape(y, [1, 2])           ! error: rank-2
  rank (1)                           ! error: already has the same guard
  end select
contains
  subroutine vector(v)
    real :: v(*)
  end subroutine
  elemental subroutine each(v)
    real, intent(in) :: v
  end subroutine
  subroutine anything(v)
    type(*) :: v(..)
  end subroutine
end subroutine
