/* The plain loops that a user would write for three games with a condition.
   usage: conditions third|root|fibonacci PILE */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Marks the value that the take t leaves, for each t up to `most` that is legal, and takes the mex. */
#define GRUNDY(most, is_legal)                                          \
    for (int n = 0; n <= pile; n++) {                                   \
        for (long t = 1; t <= (most); t++)                              \
            if (is_legal) marked_at[values[n - t]] = n + 1;             \
        while (marked_at[values[n]] == n + 1) values[n]++;              \
    }

/* A take wins unless it allows a winning reply, and the least of those is the likeliest to be allowed. */
static void fibonacci(int pile) {
    int *least = calloc(pile + 1, sizeof *least), count = 0;
    for (int n = 1; n <= pile; n++)
        for (int t = n; t > 0; t--)
            if (t == n || least[n - t] > 2 * t) least[n] = t;
    for (int t = 1; t < pile; t++)
        if (least[pile - t] > 2 * t) printf(count++ ? " %d" : "%d", t);
    puts(count ? "" : "0");
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int pile = atoi(argv[2]);
    if (strcmp(argv[1], "fibonacci") == 0) return fibonacci(pile), 0;
    int *values = calloc(pile + 1, sizeof *values), *marked_at = calloc(pile + 2, sizeof *marked_at);
    if (strcmp(argv[1], "third") == 0) GRUNDY(n / 3, 1)
    else GRUNDY(n, t * t <= n || t == n / 2)
    printf("%d\n", values[pile]);
}
