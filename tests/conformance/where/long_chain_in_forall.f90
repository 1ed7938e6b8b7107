! F2018 10.2.3.2, 10.2.4.2.4: each ELSEWHERE takes only what the masks before it left, as they were when evaluated.
! That holds for a long chain inside a FORALL, where the shape of the masks depends on the index.
program long_chain_in_forall
  implicit none
  integer, parameter :: n = 12
  integer :: a(n, n), expected(n, n), i, j
  a = reshape([(mod(7*i, 13), i = 1, n*n)], [n, n])
  expected = a
  do j = 1, n
    do i = 1, j
      expected(i, j) = merge(100 + a(i, j), -1, a(i, j) <= 10)
    end do
  end do
  forall (j = 1:n)
    where (a(:j, j) <= 0)
      a(:j, j) = 100
    elsewhere (a(:j, j) <= 1)
      a(:j, j) = 101
    elsewhere (a(:j, j) <= 2)
      a(:j, j) = 102
    elsewhere (a(:j, j) <= 3)
      a(:j, j) = 103
    elsewhere (a(:j, j) <= 4)
      a(:j, j) = 104
    elsewhere (a(:j, j) <= 5)
      a(:j, j) = 105
    elsewhere (a(:j, j) <= 6)
      a(:j, j) = 106
    elsewhere (a(:j, j) <= 7)
      a(:j, j) = 107
    elsewhere (a(:j, j) <= 8)
      a(:j, j) = 108
    elsewhere (a(:j, j) <= 9)
      a(:j, j) = 109
    elsewhere (a(:j, j) <= 10)
      a(:j, j) = 110
    elsewhere
      a(:j, j) = -1
    end where
  end forall
  if (any(a /= expected)) error stop 1
end program
