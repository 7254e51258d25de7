#include <bits/stdc++.h>
using namespace std;

void require(bool holds, const string &rule) {
    if (holds) return;
    cerr << "it breaks the rule " << rule << '\n';
    exit(1);
}

// Reads one input from stdin, and states each rule of the statement with `require`.
int main() {
    // Replace these two lines.
    cerr << "this program is not written yet\n";
    return 78;
}
