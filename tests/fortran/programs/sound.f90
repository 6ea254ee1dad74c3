! Everyday code, in which nothing races.
module kept
  implicit none
  integer, save :: own
  !$omp threadprivate(own)
contains
  pure subroutine twice(values)
    real, intent(inout) :: values(*)
    real :: t
    integer :: i
    !$omp simd private(t)
    do i = 1, 8
      call halve(values(i) * 4, t)
      values(i) = t
    end do
  end subroutine

  pure subroutine halve(given, half)
    real, intent(in) :: given
    real, intent(out) :: half
    half = given / 2
  end subroutine
end module

program sound
  use kept
  !$ use omp_lib
  implicit none
  integer :: i, j, last, partial(0:63), total
  real :: a(8, 40), row(8), sum
  real, allocatable :: buffer(:)
  character(12) :: word

  a = 1; partial = 0; total = 0; sum = 0
  !$omp parallel default(none) shared(a, partial, total, sum, last) private(row, buffer, word, j)
  allocate (buffer(8))
  !$omp do lastprivate(last) reduction(+:sum)
  columns: do i = 1, 40; row = a(:, i); call twice(row); buffer = row
    if (i == 3) cycle columns
    a(:, i) = buffer; own = i; last = i; sum = sum + row(1)
    partial(omp_get_thread_num()) = partial(omp_get_thread_num()) + 1
  end do columns
  !$omp end do nowait
  !$omp do schedule(static)
  do i = 1, 40
    write (word, '(i0, a)') i, '; it''s ! &'(1:4)
    read (word(1:1), *) j
    !$omp critical
    total = total + j + int(a(1, i))
    !$omp end critical
  end do
  !$omp do ordered
  do i = 1, 4
    !$omp ordered
    a(1, 1) = a(1, 1) * i
    !$omp end ordered
  end do
  deallocate (buffer)
  !$omp end parallel
end program
