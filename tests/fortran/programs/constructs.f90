! Pieces that one thread runs are still parallel.
program constructs
  use omp_lib
  implicit none
  integer :: i, j, a(64), b(64), c(64), x, y, z, known
  real :: sum, seen

  a = 0; b = 0; c = 0; sum = 0
  !$omp parallel do collapse(2) &
  !$omp & schedule(static)
  do i = 1, 8
    do j = 1, 8
      if (i == 1 .and. j <= 2) x = j ! race x: write
    end do
  end do

  !$omp simd
  do i = 1, 60
    a(i + 2) = a(i) ! race a(i): read write; fix a(i): safelen(2)
  end do

  !$omp parallel sections num_threads(1)
  y = 1 ! race y: write
  !$omp section
  y = 2 ! race y: write; fix y: '!$omp critical'
  !$omp end parallel sections

  !$omp parallel
  !$omp do
  do i = 1, 64
    b(i) = i ! race b(i): write; fix b(i): The nowait at line 29
  end do
  !$omp end do nowait
  !$omp single
  c(1) = b(1) + b(64) ! race b(i): read
  !$omp task
  z = 1 ! race z: write; fix z: '!$omp taskwait'
  !$omp end task
  z = 2 ! race z: write
  !$omp end single
  !$omp atomic
  sum = sum + 1 ! race sum: write
  !$omp master
  seen = sum ! race sum: read
  !$omp end master
  ! heddle: ignore race - any value will do
  known = omp_get_thread_num()
  !$omp end parallel

  if (command_argument_count() > 0) then
    !$omp parallel workshare ! not run
    a = b
    !$omp end parallel workshare
  end if
end program
