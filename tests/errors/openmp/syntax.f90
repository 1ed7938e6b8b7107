! flags: -fopenmp
!$omp masked                       ! error: not supported: 'masked' as an OpenMP directive
!$omp parallel allocate(x)         ! error: not supported: 'allocate' as an OpenMP clause
!$omp parallel private(x           ! error: expected ')'
!$omp parallel private             ! error: expected '('
!$omp parallel if (x +)            ! error: expected
!$omp parallel private(x,)         ! error: expected an expression
!$omp declare reduction(a: real)   ! error: expected 'name : types : combiner'
!$omp parallel &                   ! error: must start with !$omp
end
