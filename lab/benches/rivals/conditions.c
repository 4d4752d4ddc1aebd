/* The plain loops that a user would write for four games with a condition.
   usage: conditions third|root|divisors|fibonacci|least|values PILE */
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

/* The Grundy value in Fibonacci Nim, from a table by the pile and the most that may be taken. */
static int by_most(long pile) {
    long width = pile + 1;
    unsigned char *table = calloc(width, width);
    for (long n = 1; n <= pile; n++) {
        char is_seen[256] = {0};
        for (long t = 1, mex = 0; t <= n; t++) {
            long rest = n - t;
            is_seen[table[rest * width + (rest < 2 * t ? rest : 2 * t)]] = 1;
            while (is_seen[mex]) mex++;
            table[n * width + t] = mex;
        }
    }
    return table[pile * width + pile - 1];
}

/* The Grundy value where a take is a proper divisor. Each pile offers its value to those that reach it. */
static int by_divisors(int pile) {
    unsigned *offers = calloc(pile + 1, sizeof *offers);
    for (int n = 1; n < pile; n++)
        for (int t = 1; t * t <= n; t++)
            if (n % t == 0) {
                unsigned bit = ~offers[n] & (offers[n] + 1);
                if (n + t <= pile) offers[n + t] |= bit;
                if (n + n / t <= pile) offers[n + n / t] |= bit;
            }
    return __builtin_ctz(~offers[pile]);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int pile = atoi(argv[2]);
    if (strcmp(argv[1], "fibonacci") == 0) return by_lists(pile), 0;
    if (strcmp(argv[1], "least") == 0) return by_least(pile), 0;
    if (strcmp(argv[1], "values") == 0) return printf("%d\n", by_most(pile)), 0;
    if (strcmp(argv[1], "divisors") == 0) return printf("%d\n", by_divisors(pile)), 0;
    int *values = calloc(pile + 1, sizeof *values), *marked_at = calloc(pile + 2, sizeof *marked_at);
    if (strcmp(argv[1], "third") == 0) GRUNDY(n / 3, 1)
    else GRUNDY(n, t * t <= n || t == n / 2)
    printf("%d\n", values[pile]);
}
