! For #include. The declarations are built into situ.
      include '<omp_lib.h>'
