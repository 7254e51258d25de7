#include <bits/stdc++.h>
using namespace std;

// Answers by plain search, from stdin to stdout. To pass over an input that is too large for
// that, exit with 75.
int main() {
    // Replace these two lines.
    cerr << "this program is not written yet\n";
    return 78;
}
