C     ASSIGN gives a variable the label of a statement or of a format.
      CHARACTER*8 TEXT(2)
      K = 0
      ASSIGN 20 TO NEXT
      ASSIGN 70 TO IFMT
   10 K = K + 1
      WRITE (TEXT(K), IFMT) K
      GO TO NEXT, (20, 30)
   20 ASSIGN 30 TO NEXT
      ASSIGN 80 TO IFMT
      GO TO 10
   30 DO 50 I = 1, 3
      ASSIGN 50 TO INNER
      IF (I .EQ. 2) GO TO INNER
      K = K + 10
   50 CONTINUE
      IF (K .NE. 22 .OR. TEXT(1) // TEXT(2) .NE. '1       two 2') STOP 1
   70 FORMAT (I1)
   80 FORMAT ('two', I2)
      END
