! The two sides of an assignment, and the masks around it, must conform.
subroutine assignments()
  real, target :: row(3), grid(3, 2), x
  real, pointer :: p(:), q(:, :)
  row = grid ! error: cannot assign a rank-2 value to a rank-1 variable
  x = row ! error: cannot assign a rank-1 array to a scalar
  where (x > 0) row = 0 ! error: must be a logical array
  where (row > 0)
    x = 0 ! error: must be an array
    call assignments() ! error: only assignments are allowed inside WHERE
  end where
  row => p ! error: 'row' is not a pointer
  nullify (x) ! error: 'x' is not a pointer
  p(1:, 1:) => row ! error: has rank 1, but bounds are given for 2
  q(1:, 1:2) => row ! error: must all be 'lower:' or all be 'lower:upper'
end subroutine
