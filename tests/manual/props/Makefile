sim: sim.c
	$(CC) -O2 -fopenmp sim.c -o sim
