/* The Grundy value of a pile in the game of taking a square, by the plain loop. */
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    int last = atoi(words[count - 1]);
    int *values = calloc(last + 1, sizeof *values), *seen = calloc(last + 2, sizeof *seen);
    for (int pile = 1; pile <= last; pile++) {
        for (int root = 1; root * root <= pile; root++) seen[values[pile - root * root]] = pile;
        while (seen[values[pile]] == pile) values[pile]++;
    }
    printf("%d\n", values[last]);
}
