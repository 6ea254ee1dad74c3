! Memory has the name that the source gives it, and a fix is in Fortran's terms.
module state
  implicit none
  type body
    real :: mass, place(3)
  end type
  type(body) :: bodies(0:7)
  real, allocatable :: grid(:, :)
contains
  subroutine add_to(sum, amount)
    integer :: sum, amount
    sum = sum + amount ! race passed: read write; fix passed: '!$omp atomic'
  end subroutine

  subroutine count_calls()
    integer :: calls = 0
    calls = calls + 1 ! race calls: read write
  end subroutine

  subroutine shift(n)
    integer :: n, i
    real :: work(n)
    work = 0
    !$omp parallel do
    do i = 2, n
      work(i) = work(i - 1) ! race work(i): read write; fix work(i): iteration i = 3 reads
    end do
  end subroutine
end module

program names
  use state
  implicit none
  integer :: i, total, passed, hits, counts(4), first
  real :: scratch, table(0:3, 4), largest
  logical :: all_fit
  common /tally/ first, hits

  allocate (grid(8, 8), source=0.0)
  total = 0; passed = 0; hits = 0; counts = 0; table = 0; largest = 0; all_fit = .true.
  !$omp parallel do
  do i = 1, 7
    total = total + i ! race total: read write; fix total: reduction(+:total)
    largest = max(largest, real(i)) ! race largest: read write; fix largest: reduction(max:largest)
    all_fit = all_fit .and. i < 9 ! race all_fit: read write; fix all_fit: reduction(.and.:all_fit)
    hits = hits + 1 ! race hits: read write
    scratch = i ! race scratch: write; fix scratch: private(scratch)
    bodies(i)%mass = scratch ! race scratch: read
    bodies(i)%place(2) = bodies(i - 1)%place(2) ! race bodies(i)%place(j): read write
    grid(1, i) = grid(1, i + 1) ! race grid(i,j): read write
    counts(mod(i, 4) + 1) = counts(mod(i, 4) + 1) + 1 ! race counts(i): read write; fix counts(i): reduction(+:counts) to
    call add_to(passed, i)
    call count_calls()
  end do
  !$omp parallel do
  do i = 2, 4
    table(3, i) = table(3, i - 1) ! race table(i,j): read write; fix table(i,j): reads 'table(3,2)'
  end do
  call shift(9)
end program
