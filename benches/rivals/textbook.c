/* The DP as a textbook has it: an outcome for each pile and last take, with standard I/O. */
#include <stdbool.h>
#include <stdio.h>

enum { MAX_N = 9000, MAX_K = 10 };
static bool lost[MAX_N + 1][MAX_K + 1];

int main(void) {
    int k, queries;
    if (scanf("%d%d", &k, &queries) < 2) return 1;
    for (int n = 0; n <= MAX_N; n++)
        for (int last = 1; last <= k; last++) {
            lost[n][last] = true;
            for (int t = 1; t <= k && t <= n && lost[n][last]; t++)
                lost[n][last] = t == last || !lost[n - t][t];
        }
    for (int n; queries > 0 && scanf("%d", &n) == 1; queries--) {
        const char *gap = "";
        for (int t = 1; t <= k && t <= n; t++)
            if (lost[n - t][t]) {
                printf("%s%d", gap, t);
                gap = " ";
            }
        puts(*gap ? "" : "0");
    }
}
