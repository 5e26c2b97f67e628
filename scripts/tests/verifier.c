/* The verifier assignment. VARIETY is one of the names below: a right style, or a planted fault. */
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { ROW, COLUMN, BOX, KINDS };
enum variety {
    RIGHT, QUIET, ECHOES, BOXES_FIRST, SEARCHES, DETACHES, STARTS_DETACHED, DETACHES_LATE,
    RACES, LEAKS,
    IGNORES_ROWS, IGNORES_COLUMNS, IGNORES_BOXES, SUMS_ONLY, SKIPS_FIRST, SKIPS_LAST, NINE_ONLY,
    NO_FILLING, ONE_ROUND, FILLS_NO_ROWS, FILLS_NO_COLUMNS, FILLS_NO_BOXES, TRUSTS_FILLING,
    WRONG_GRID, ONES, UNPROVEN, CRASHES, HANGS, CLASH_IS_INVALID, TAKES_ANY_SIZE,
    NO_THREADS, ONE_THREAD, NEVER_JOINS, JOINS_MOST
};
#ifndef VARIETY
#define VARIETY RIGHT
#endif
#define IS(name) (VARIETY == (name))

static int size, side, grid[32 * 32], is_sound[KINDS * 32];
static volatile int checked;
static sem_t done;

static int *cell(int kind, int unit, int at) {
    int row = kind == ROW ? unit : kind == COLUMN ? at : unit / side * side + at / side;
    int column = kind == ROW ? at : kind == COLUMN ? unit : unit % side * side + at % side;
    return &grid[row * size + column];
}

static unsigned values_of(int kind, int unit) {
    unsigned seen = 0;
    for (int at = 0; at < size; at++) seen |= 1u << *cell(kind, unit, at);
    return seen;
}

static int fill_unit(int kind, int unit) {
    int blanks = 0, *blank = NULL, value = 1;
    for (int at = 0; at < size; at++)
        if (*cell(kind, unit, at) == 0) blanks++, blank = cell(kind, unit, at);
    if (blanks != 1) return 0;
    while (values_of(kind, unit) >> value & 1) value++;
    return *blank = value;
}

static int fill_round(void) {
    int filled = 0;
    for (int turn = 0; turn < KINDS; turn++) {
        int kind = IS(BOXES_FIRST) ? BOX - turn : turn;
        if (IS(FILLS_NO_ROWS + kind)) continue;
        for (int unit = 0; unit < size; unit++) filled |= fill_unit(kind, unit);
    }
    return filled;
}

static int search(int at) {
    if (at == size * size) return 1;
    if (grid[at]) return search(at + 1);
    int row = at / size, column = at % size, box = row / side * side + column / side;
    unsigned taken = values_of(ROW, row) | values_of(COLUMN, column) | values_of(BOX, box);
    for (grid[at] = size; grid[at] > 0; grid[at]--)
        if (!(taken >> grid[at] & 1) && search(at + 1)) return 1;
    return 0;
}

static int is_complete(void) {
    for (int at = 0; at < size * size; at++)
        if (grid[at] == 0) return 0;
    return 1;
}

static void *check_unit(void *result) {
    int number = (int *)result - is_sound, kind = number / size, unit = number % size, sum = 0;
    for (int at = 0; at < size; at++) sum += *cell(kind, unit, at);
    int is_skipped = IS(IGNORES_ROWS + kind) || (IS(SKIPS_FIRST) && unit == 0) ||
                     (IS(SKIPS_LAST) && unit == size - 1);
    is_sound[number] = is_skipped || (IS(SUMS_ONLY) ? sum == size * (size + 1) / 2
                                                    : values_of(kind, unit) == (2u << size) - 2);
    if (IS(RACES)) checked++;
    if (IS(LEAKS)) *(volatile int *)malloc(sizeof(int)) = 0;
    sem_post(&done);
    if (IS(DETACHES_LATE)) usleep(20000), pthread_detach(pthread_self());
    return NULL;
}

static int is_valid(void) {
    pthread_t threads[KINDS * 32];
    pthread_attr_t attributes;
    int units = KINDS * size, count = IS(NO_THREADS) ? 0 : IS(ONE_THREAD) ? 1 : units, all = 1;
    int joins = !(IS(DETACHES) || IS(STARTS_DETACHED) || IS(DETACHES_LATE) || IS(NEVER_JOINS));
    pthread_attr_init(&attributes);
    if (IS(STARTS_DETACHED)) pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    sem_init(&done, 0, 0);
    for (int at = 0; at < units; at++) {
        if (at < count) pthread_create(&threads[at], &attributes, check_unit, &is_sound[at]);
        else check_unit(&is_sound[at]);
        if (IS(DETACHES)) pthread_detach(threads[at]);
    }
    for (int at = 0; at < units; at++) sem_wait(&done);
    for (int at = IS(JOINS_MOST); joins && at < count; at++) pthread_join(threads[at], NULL);
    for (int at = 0; at < units; at++) all &= is_sound[at];
    return all;
}

static int has_clash_in_last_row(void) {
    return __builtin_popcount(values_of(ROW, size - 1)) < size;
}

static void print_grid(void) {
    printf("%d\n", size);
    for (int at = 0; at < size * size; at++)
        printf("%d %s", IS(ONES) ? 1 : grid[at], (at + 1) % size ? "" : "\n");
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!file || fscanf(file, "%d", &size) != 1 || size > 25) return 2;
    if (IS(NINE_ONLY)) size = 9;
    while (side * side < size) side++;
    if (side * side != size && !IS(TAKES_ANY_SIZE)) return puts("The size is no square.") < 0;
    for (int at = 0; at < size * size && fscanf(file, "%d", &grid[at]) == 1;) at++;
    int had_blanks = !is_complete(), corner = grid[size * size - 1];

    if (IS(ECHOES)) print_grid();
    while (!IS(NO_FILLING) && fill_round() && !IS(ONE_ROUND)) {}
    if (IS(SEARCHES)) search(0);
    if (IS(CRASHES) && !is_complete()) fputs("no unit has one blank\n", stderr), raise(SIGSEGV);
    if (IS(HANGS) && !is_complete() && size == 4) sleep(60);

    int complete = is_complete() || IS(UNPROVEN);
    int valid = !is_complete() || is_valid() || (IS(TRUSTS_FILLING) && had_blanks);
    if (IS(CLASH_IS_INVALID) && has_clash_in_last_row()) complete = 1, valid = 0;
    printf("Complete puzzle? %s\n", complete ? "true" : "false");
    if (complete) printf("Valid puzzle? %s\n", valid ? "true" : "false");
    if (IS(WRONG_GRID) && corner == 0) grid[size * size - 1] = grid[size * size - 2];
    if (!IS(QUIET) && !IS(UNPROVEN)) print_grid();
    return 0;
}
