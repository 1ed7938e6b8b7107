C     A tab may end the label, and a digit after it marks a continuation.
*     Comments may stand between the lines of a statement.
	PROGRAM TABS
	K = 1
c     between

	1 2
     !3 ! column 6 is a mark
     0J = 4; I = 5 ! and zero is none
10	IF (K .NE. 123 .OR. I + J .NE. 9) ERROR STOP 1
  20	FORMAT (1X3H!;',
     #  I 2)
      END
