import java.io.*;
import java.util.*;

// Reads one input from stdin, and states each rule of the statement with `require`.
public class Main {
    static void require(boolean holds, String rule) {
        if (holds) return;
        System.err.println("it breaks the rule " + rule);
        System.exit(1);
    }

    public static void main(String[] args) throws IOException {
        Scanner input = new Scanner(System.in);
        // Replace these two lines.
        System.err.println("this program is not written yet");
        System.exit(78);
    }
}
