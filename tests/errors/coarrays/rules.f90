! flags: -fcoarray=single
real :: a[2, *], plain
real :: b[2]                    ! error: only the last upper one is '*'
real, allocatable :: c[*]       ! error: each of its codimensions is ':'
a[1] = 0                        ! error: has corank 2, but 1 cosubscripts
plain[1] = 0                    ! error: is not a coarray
i = lcobound(a, 3)              ! error: DIM must be
lock (plain)                    ! error: 'lock' of 'lock' cannot be
call co_sum(1.0)                ! error: variable
sync all (colour=1)             ! error: does not take this argument
end
