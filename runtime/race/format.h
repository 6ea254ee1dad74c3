// The race runtime's raw records, which src/tools/race reads.
//
// A record is one line, appended by one write, so that a crash loses nothing and several processes
// can share a file. Its fields are separated by spaces: the process, the type, then the rest.
// Numbers are hexadecimal. A string starts with ', and has %XX for spaces, controls and %.
//
//     start    VERSION
//     module   BIAS PATH
//     site     SITE                      is in the program
//     reached  SITE
//     thread   CALLS                     started a thread; once for each such path
//     race     ADDRESS SITE ACCESS ACCESS CALLS OWNER UNLESS
//                                        the accesses are in serial order; CALLS is how far the
//                                        function that holds the site had got at the second
//     deadlock HAPPENED COUNT WAIT...    if it happened, the run was ended
//     update   KEY RETURN-ADDRESS RETURN-ADDRESS
//                                        a read and a write under a lock were taken for a bare
//                                        update; if they are not, list KEY in HEDDLE_HANDOVERS
//     sharing  SITE TRANSFERS LENGTH FLAGS USE USE
//                                        false sharing: so many of a sample's accesses
//     varying                            HEDDLE_VARYING is 1, so the next three may follow
//     contest  KEY FLAGS CALLS OBJECT CALLS CALLS
//                                        a write under a lock changed what a parallel section
//                                        wrote; then that write, and this section's first such
//                                        read, if any
//     reducer  KEY FLAGS CALLS OBJECT    a view was used. In both, a KEY's last record holds
//     inexact  VARIABLE CALLS            OpenMP reduces a floating variable; empty for an atomic
//     coarse                             from here on, some order was assumed
//     doubt                              only a run with HEDDLE_SCATTER set can tell whether two
//                                        iterations share memory, or merely a thread
//     stop     CALLS                     a fatal signal came
//     unfollowed NAME                    the program uses a part of OpenMP that is not followed
//     threads                            the run was ended: checked code ran on a thread that a
//                                        library had started
//     no-memory                          the run was ended: the checker ran out of memory
//
//     SITE     KIND LINE FILE CALLEE
//     CALLS    COUNT RETURN-ADDRESS...   innermost first
//     ACCESS   VERB FLAGS CALLS ITERATION FORK OBJECT
//                                        ITERATION is of the site's loop, from 1, or 0 if unknown;
//                                        OBJECT is the latest lock that it held
//     USE      VERB FLAGS CALLS OBJECT
//     FORK     CALLS                     that gave the thread its work; none for the first thread
//     OBJECT   0 | ADDRESS OWNER
//     OWNER    static | heap OFFSET SIZE CALLS | stack COUNT (PC FRAME-POINTER STACK-POINTER)...
//                                        SIZE is the allocator's, and can exceed what was asked for
//     UNLESS   0 | RETURN-ADDRESS        of the read in an update under a lock; if the program uses
//                                        the value, as in `if (--count == 0)`, this is no race
//     WAIT     WAITS-FOR OBJECT CALLS OBJECT CALLS FORK
//                                        what a thread waits for, and where; then a lock that it
//                                        holds, and where it took it
#pragma once

#define RECORDS_VERSION 2

#define RECORD_START "start"
#define RECORD_MODULE "module"
#define RECORD_SITE "site"
#define RECORD_REACHED "reached"
#define RECORD_THREAD "thread"
#define RECORD_RACE "race"
#define RECORD_DEADLOCK "deadlock"
#define RECORD_UPDATE "update"
#define RECORD_SHARING "sharing"
#define RECORD_VARYING "varying"
#define RECORD_CONTEST "contest"
#define RECORD_REDUCER "reducer"
#define RECORD_INEXACT "inexact"
#define RECORD_COARSE "coarse"
#define RECORD_DOUBT "doubt"
#define RECORD_STOP "stop"
#define RECORD_UNFOLLOWED "unfollowed"
#define RECORD_THREADS "threads"
#define RECORD_NO_MEMORY "no-memory"

#define VARYING_VARIABLE "HEDDLE_VARYING"

#define OWNER_STATIC "static"
#define OWNER_HEAP "heap"
#define OWNER_STACK "stack"

// Begins the name of a variable that stands for what a libc function keeps between calls.
#define HIDDEN_STATE "hidden_state_of_"

typedef enum {
    VERB_READ,
    VERB_WRITE,
    VERB_FREE,
} Verb;

enum {
    ACCESS_LOCKED = 1, // it held one of the program's locks
    ACCESS_ATOMIC = 2,
    ACCESS_EXCUSED = 4, // by the calls of cilksan.h
};

enum {
    SHARING_WALKS = 1,   // the two go through memory side by side
    SHARING_REPEATS = 2, // one iteration uses a line more than once
};

enum {
    VARIES_FLOATING = 1,    // some value looked like a floating-point number
    VARIES_INTEGER = 2,     // some value did not
    VARIES_WRITES_MORE = 4, // the section wrote other shared memory too
};

// The KIND of a site that forks; any other is a sync.
enum {
    SITE_SPAWN,
    SITE_LOOP,
    SITE_OPENMP = 4, // the first of several, as in heddle/events.h
    SITE_THREAD = 64 // has no place of its own; the accesses' FORKs have
};

typedef enum {
    WAITS_FOR_LOCK,
    WAITS_FOR_JOIN,
    WAITS_FOR_CONDITION,
    WAITS_FOR_BARRIER,
    WAITS_FOR_SEMAPHORE,
    WAITS_FOR_ONCE,
} WaitsFor;

enum {
    MAX_CALLS = 64
};
