program sim
  use grid
  !$omp parallel do
  do i = 1, 64
    cells(i) = i
  end do
  print *, sum(cells)
end program
