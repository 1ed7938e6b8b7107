C     FORTRAN 66 let a program leave a loop and come back, and go from
C     an outer loop to the end that it shares with an inner one.
      N = 0
      DO 20 I = 2, 10, 3
      IF (I .EQ. 5) GO TO 90
   10 IF (I .EQ. 8) CYCLE
      N = N + I
   20 CONTINUE
      IF (N .NE. 107 .OR. I .NE. 11) ERROR STOP 1
      N = 0
      DO 30 I = 1, 3
      IF (I .EQ. 1) GO TO 30
      DO 30 J = 1, 2
      IF (I + J .EQ. 5) GO TO 30
      DO 30 K = 1, 2
      N = N + 1
   30 CONTINUE
      IF (N .NE. 6) ERROR STOP 2
      GO TO 50
      IF (N .EQ. 0) THEN
   40 N = N * 2
      ELSE
      N = -1
   50 N = N + 1
      IF (N .LT. 9) GO TO 40
      END IF
      IF (N .NE. 14) ERROR STOP 3
      GO TO 60
      DO WHILE (N .GT. 0)
      IF (N .EQ. 11) EXIT
   60 N = N - 1
      END DO
      IF (N .NE. 11) ERROR STOP 4
      STOP
   90 N = N + 100
      GO TO 10
      END
