! The items of a list are accesses. The library's own state is not, and a statement that is long
! enough to end a thread's turn does not hang the others.
program input_output
  implicit none
  integer :: i, shown, parsed, list(4), unit
  character(4) :: text

  text = '12'; shown = 0; list = 0
  open (newunit=unit, status='scratch')
  !$omp parallel do
  do i = 1, 8
    write (unit, *) 'step', i, slow(i)
    write (unit, '(i4, f6.1)') i, 0.5
    read (text, *) parsed ! race parsed: write
  end do
  !$omp parallel sections
  write (unit, *) shown ! race shown: read
  write (unit, *) list(2:4:2) ! race list(i): read
  !$omp section
  shown = 1 ! race shown: write
  list(3) = 1
  list(4) = 1 ! race list(i): write
  !$omp end parallel sections
  close (unit)
contains
  integer function slow(n)
    integer :: n, k
    integer, volatile :: cell
    do k = 1, 300000
      cell = n
    end do
    slow = cell
  end function
end program
