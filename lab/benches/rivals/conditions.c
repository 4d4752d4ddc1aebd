/* The plain loops that a user would write for three games with a condition.
   usage: conditions third|root|fibonacci|least PILE */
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

/* Fibonacci Nim as any rule on the last take is solved: each pile lists its winning takes, up to a 0. */
static void by_lists(int pile) {
    int(*winning)[32] = calloc(pile + 1, sizeof *winning);
    for (int n = 1; n <= pile; n++)
        for (int t = 1, *end = winning[n]; t <= n; t++) {
            int *reply = winning[n - t];
            while (*reply > 2 * t) reply++;
            if (*reply == 0) *end++ = t;
        }
    int *take = winning[pile];
    for (; *take < pile; take++) printf(take == winning[pile] ? "%d" : " %d", *take);
    puts(take == winning[pile] ? "0" : "");
}

/* The same by one who sees that only the least winning reply matters. */
static void by_least(int pile) {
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
    if (strcmp(argv[1], "fibonacci") == 0) return by_lists(pile), 0;
    if (strcmp(argv[1], "least") == 0) return by_least(pile), 0;
    int *values = calloc(pile + 1, sizeof *values), *marked_at = calloc(pile + 2, sizeof *marked_at);
    if (strcmp(argv[1], "third") == 0) GRUNDY(n / 3, 1)
    else GRUNDY(n, t * t <= n || t == n / 2)
    printf("%d\n", values[pile]);
}
