#include <bits/stdc++.h>
using namespace std;

mt19937_64 engine;

long long between(long long low, long long high) {
    return uniform_int_distribution<long long>(low, high)(engine);
}

// Prints one input. Draw every choice from `between`, so that a seed always gives the same input.
int main(int, char **argv) {
    engine.seed(stoull(argv[1]));
    // Replace these two lines.
    cerr << "this program is not written yet\n";
    return 78;
}
