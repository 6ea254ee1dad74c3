// srun reads no input while its job waits in the queue, so it would not notice that the job is no
// longer wanted. The usher does, and has srun withdraw it. It is this same executable, started as
//
//     heddle __usher srun ARGUMENTS...
#pragma once

#define USHER_COMMAND "__usher"

// `arguments` are those after __usher, and end in NULL.
int usher_main(char **arguments);
