! A simd loop's counter is not private to the team, as a serial loop's is. Here it is a copy with no
! name, beside the private copies of a construct that is compiled as a nested function.
program copied_counter
  implicit none
  integer :: sums(32), row, column

  sums = 0
  !$omp target map(sums)
  !$omp parallel do reduction(+:sums)
  do row = 1, 6
    !$omp simd ! race column: write
    do column = 1, 32
      sums(column) = sums(column) + row * column
    end do
  end do
  !$omp end target
end program
