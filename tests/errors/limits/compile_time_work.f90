! Work that the compiler would need minutes or gigabytes for is refused where it is asked for.
subroutine loops_with_no_values()
  integer, parameter :: a(*) = [((i, j = 1, 0), i = 1, huge(1) - 1)]   ! error: this constant is too large
end subroutine

subroutine product_of_large_matrices()
  real, parameter :: a(600, 600) = 1
  real, parameter :: b(600, 600) = matmul(a, a)   ! error: this constant needs over 134217728 multiplications
end subroutine

subroutine statement_functions_that_double()
  f0(x) = x + x
  f1(x) = f0(x) + f0(x) + f0(x) + f0(x) + f0(x) + f0(x) + f0(x) + f0(x) + f0(x) + f0(x) + f0(x) + f0(x) + f0(x)
  f2(x) = f1(x) + f1(x) + f1(x) + f1(x) + f1(x) + f1(x) + f1(x) + f1(x) + f1(x) + f1(x) + f1(x) + f1(x) + f1(x)
  f3(x) = f2(x) + f2(x) + f2(x) + f2(x) + f2(x) + f2(x) + f2(x) + f2(x) + f2(x) + f2(x) + f2(x) + f2(x) + f2(x)
  f4(x) = f3(x) + f3(x) + f3(x) + f3(x) + f3(x) + f3(x) + f3(x) + f3(x) + f3(x) + f3(x) + f3(x) + f3(x) + f3(x)
  print *, f4(y)   ! error: 'f4' expands to over 100000 operations
end subroutine
