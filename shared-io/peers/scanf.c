/* The pairs task with C's scanf and printf. */
#include <stdio.h>

int main(void) {
    long long pairs, a, b;
    if (scanf("%lld", &pairs) != 1) return 1;
    while (pairs-- > 0) {
        if (scanf("%lld%lld", &a, &b) != 2) return 1;
        printf("%lld\n", a + b);
    }
    return 0;
}
