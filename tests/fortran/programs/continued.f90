! An access is shown on its own line of a statement, and not on the last.
program continued
  implicit none
  real, allocatable :: field(:)
  real :: energy, rough
  integer :: i

  allocate (field(9), source=1.0)
  energy = 0; rough = 0
  !$omp parallel do
  do i = 2, 9
    field(i) = 0.5 * & ! race field(i): write
      ! A comment may come between.
      field(i - 1) + & ! race field(i): read
      1
    energy = energy + & ! race energy: read write; fix energy: reduction(+:energy)
      i
    ! heddle: ignore race
    rough = &
      i
  end do
end program
