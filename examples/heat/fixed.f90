! Heat spreads through a square plate with one hot edge, by Jacobi's method.
module plate
  implicit none
  integer, parameter :: dp = kind(1.0d0)
contains
  ! Returns the largest change.
  function relax(old, new) result(change)
    real(dp), intent(in) :: old(0:, 0:)
    real(dp), intent(inout) :: new(0:, 0:)
    real(dp) :: change, mean
    integer :: i, j

    change = 0
    !$omp parallel do private(mean) reduction(max:change)
    do j = 1, size(old, 2) - 2
      do i = 1, size(old, 1) - 2
        mean = (old(i - 1, j) + old(i + 1, j) + old(i, j - 1) + old(i, j + 1)) / 4
        change = max(change, abs(mean - old(i, j)))
        new(i, j) = mean
      end do
    end do
  end function relax
end module plate

program heat
  use plate
  implicit none
  real(dp), allocatable :: old(:, :), new(:, :)
  character(16) :: argument
  integer :: n, middle

  n = 15
  if (command_argument_count() > 0) then
    call get_command_argument(1, argument)
    read (argument, *) n
  end if
  middle = n / 2 + 1
  allocate (old(0:2 * middle, 0:2 * middle), source=0.0_dp)
  old(:, 0) = 100
  new = old

  do while (relax(old, new) > 1e-5_dp)
    old = new
  end do

  ! By symmetry, the middle has a quarter of the edge's temperature.
  if (abs(new(middle, middle) - 25) > 0.1_dp) then
    print '(a)', 'wrong'
    stop 1
  end if
  print '(a)', 'right'
  deallocate (old, new)
end program heat
