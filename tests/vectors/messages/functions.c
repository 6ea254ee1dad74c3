__attribute__((vector(sideways))) int f(int); // error: 'sideways' is no clause
__declspec(vector) int x;                     // error: only a function
