! time_rungs ELEMENTS RUNS: prints, for each rung, its name, a checksum of one execution, and the least seconds for one.
program time_rungs
  use iso_fortran_env, only: int64
  implicit none
  abstract interface
    subroutine statement(a, side)
      real(8), allocatable, intent(inout) :: a(:)
      integer, intent(in) :: side
    end subroutine
  end interface
  procedure(statement) :: in_place, ordered, guarded, saved_slice, strip_window, row_window, reversal, transposition, &
                          resize
  real(8), parameter :: shortest_run = 0.005d0
  real(8), allocatable :: a(:)
  integer :: side, runs

  side = nint(sqrt(real(argument(1))))
  runs = argument(2)
  call measure('in place', in_place)
  call measure('ordered', ordered)
  call measure('guarded', guarded)
  call measure('saved slice', saved_slice)
  call measure('window (strip)', strip_window)
  call measure('window (rows)', row_window)
  call measure('swap (reverse)', reversal)
  call measure('swap (transpose)', transposition)
  call measure('resize', resize)
contains
  integer function argument(number)
    integer, intent(in) :: number
    character(32) :: text
    call get_command_argument(number, text)
    read (text, *) argument
  end function

  real(8) function seconds(execute, repeats)
    procedure(statement) :: execute
    integer, intent(in) :: repeats
    integer(int64) :: start, finish, rate
    integer :: i
    call system_clock(start, rate)
    do i = 1, repeats
      call execute(a, side)
    end do
    call system_clock(finish)
    seconds = real(finish - start, 8)/rate
  end function

  subroutine measure(name, execute)
    character(*), intent(in) :: name
    procedure(statement) :: execute
    integer(int64) :: checksum
    real(8) :: best
    integer :: i, repeats
    a = [(1 + mod(i, 61), i = 1, (side + 2)**2)]
    call execute(a, side)
    checksum = 0
    do i = 1, size(a)
      checksum = checksum + (1 + mod(i, 1009))*int(4*a(i), int64)
    end do
    repeats = 2
    best = seconds(execute, repeats)
    do while (best < shortest_run)
      repeats = 2*repeats
      best = seconds(execute, repeats)
    end do
    do i = 2, runs
      best = min(best, seconds(execute, repeats))
    end do
    print '(a,",",i0,",",es12.5)', name, checksum, best/repeats
  end subroutine
end program
