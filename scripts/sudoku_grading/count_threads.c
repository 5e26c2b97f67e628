/* Preloaded into a student's program, to report its threads as it runs.

   It writes a letter for each event to the descriptor $THREAD_EVENTS: N for a native program
   below $PROGRAM_FOLDER, S for a thread started, and R for one released by a join or a detach. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <threads.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

enum { MILLISECONDS_TO_WAIT = 2000 };

static int events = -1;
static atomic_int unreleased;

static void report(char event) {
    if (events >= 0 && write(events, &event, 1) != 1) events = -1;
}

/* These two pass a call's result on. In both kinds of threads, 0 is success. */
static int started(int result) {
    if (result == 0) report('S'), unreleased++;
    return result;
}

static int released(int result) {
    if (result == 0) report('R'), unreleased--;
    return result;
}

__attribute__((constructor)) static void start(void) {
    const char *folder = getenv("PROGRAM_FOLDER"), *descriptor = getenv("THREAD_EVENTS");
    char program[PATH_MAX] = "";
    if (!folder || !descriptor || readlink("/proc/self/exe", program, PATH_MAX - 1) < 0) return;
    if (strncmp(program, folder, strlen(folder)) == 0) events = atoi(descriptor);
    report('N');
}

static int has_other_threads(void) {
    struct stat tasks;
    /* The folder has two links, and one more for each thread. */
    return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink > 3;
}

/* A thread may detach itself as its last act, so the count must not depend on who ends first. */
__attribute__((destructor)) static void finish(void) {
    for (int waited = 0; waited < MILLISECONDS_TO_WAIT; waited++) {
        if (events < 0 || unreleased <= 0 || !has_other_threads()) return;
        usleep(1000);
    }
}

/* OpenMP waits for its threads' work, and keeps the threads until the program ends. */
static int belongs_to_openmp(void *routine) {
    Dl_info library;
    if (!dladdr(routine, &library) || !library.dli_fname) return 0;
    return strstr(library.dli_fname, "/libgomp") || strstr(library.dli_fname, "/libomp");
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*routine)(void *),
                   void *argument) {
    int state = PTHREAD_CREATE_JOINABLE;
    if (attributes) pthread_attr_getdetachstate(attributes, &state);
    int result = started(REAL(pthread_create)(thread, attributes, routine, argument));
    if (state == PTHREAD_CREATE_DETACHED || belongs_to_openmp(routine)) released(result);
    return result;
}

int pthread_join(pthread_t thread, void **value) {
    return released(REAL(pthread_join)(thread, value));
}

int pthread_tryjoin_np(pthread_t thread, void **value) {
    return released(REAL(pthread_tryjoin_np)(thread, value));
}

int pthread_timedjoin_np(pthread_t thread, void **value, const struct timespec *deadline) {
    return released(REAL(pthread_timedjoin_np)(thread, value, deadline));
}

int pthread_detach(pthread_t thread) {
    return released(REAL(pthread_detach)(thread));
}

int thrd_create(thrd_t *thread, thrd_start_t routine, void *argument) {
    return started(REAL(thrd_create)(thread, routine, argument));
}

int thrd_join(thrd_t thread, int *value) {
    return released(REAL(thrd_join)(thread, value));
}

int thrd_detach(thrd_t thread) {
    return released(REAL(thrd_detach)(thread));
}
