C     Hollerith text fills numbers, as an argument and as a format too.
      INTEGER FORM(2), TWO
      CHARACTER*6 TEXT
      DATA FORM /4H(I2,, 4H2A2)/
      TWO = 2Hab
      IF (TWO .NE. 4Hab  ) ERROR STOP 1
      WRITE (TEXT, FORM) 7, TWO, 2H c
      IF (TEXT .NE. ' 7ab c') ERROR STOP 2
      CALL TAKE (7H12345 7, 4H1234)
      END
      SUBROUTINE TAKE (WORDS, FIRST)
      INTEGER WORDS(2), FIRST
      IF (WORDS(1) .NE. FIRST .OR. WORDS(2) .NE. 4H5 7 ) ERROR STOP 3
      END
