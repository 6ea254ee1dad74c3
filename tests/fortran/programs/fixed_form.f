C     Labels, shared ends, continuation marks, and text past column 72.
      PROGRAM OLD                                                       OLD00010
      DOUBLE PRECISION A(8,8), TOTAL
      COMMON /SUMS/ TOTAL
      TOTAL = 0
C$OMP PARALLEL DO                                                       OLD00020
C$OMP+PRIVATE(J) SCHEDULE(STATIC)
      DO 10 I = 1, 8
      DO 10 J = 1, 8
   10 A(J,I) = I +
     &         J
      CALL ADD(A, 8)
      END

      SUBROUTINE ADD(A, N)
      DOUBLE PRECISION A(N,*), TOTAL
      COMMON /SUMS/ TOTAL
*$omp paralleldo
      DO20I=8,2,-1
	TOTAL = TOTAL + A(1,I) ! race total: read write; fix total: reduction(+:total)
        IF (I .GT. 7) A(2,I) = 0 ! race a(i,j): write
        IF (I .EQ. 7) A(3,I) = A(2,I+1) ! race a(i,j): read; fix a(i,j): 'a(2,8)'
   20 CONTINUE
      END
