import java.io.*;
import java.util.*;

// Answers by plain search, from stdin to stdout. To pass over an input that is too large for
// that, exit with 75.
public class Main {
    public static void main(String[] args) throws IOException {
        Scanner input = new Scanner(System.in);
        // Replace these two lines.
        System.err.println("this program is not written yet");
        System.exit(78);
    }
}
