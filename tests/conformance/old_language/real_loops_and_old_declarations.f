C     A real DO counts its trips beforehand. Values between slashes are
C     saved, as those of DATA are, and BYTE is integer(1).
      BYTE B(3) /2*7, -1/, C
      CHARACTER*12 TEXT, S*2 /'abc'/
      INTEGER N /0/, TICK
      DO 10 X = 1, 2.1, 0.25
      IF (X .EQ. 1.5) GO TO 10
      N = N + 1
   10 CONTINUE
      IF (N .NE. 4 .OR. X .NE. 2.25) ERROR STOP 1
      DO 20 I = 1.9, 3.9
   20 N = N + I
      WRITE (TEXT, '(3F4.1)') (Y, Y = 1.0, 0.0, -0.5)
      IF (N .NE. 10 .OR. TEXT .NE. ' 1.0 0.5 0.0') ERROR STOP 2
      IF (KIND(C) .NE. 1 .OR. SUM(B) .NE. 13 .OR. S .NE. 'ab') STOP 3
      IF (TICK() .NE. 6) ERROR STOP 4
      IF (TICK() .NE. 7) ERROR STOP 5
      END
      INTEGER FUNCTION TICK()
      INTEGER K /5/
      K = K + 1
      TICK = K
      END
