import java.io.*;
import java.util.*;

// Plays the judge's side: stdin is what the solution prints, and stdout is what it reads. Flush
// after each line. Accepts by ending, or rejects with `wrong("why")`.
public class Main {
    static void wrong(String why) {
        System.err.println(why);
        System.exit(1);
    }

    public static void main(String[] args) throws IOException {
        Scanner input = new Scanner(new File(args[0]));
        Scanner solution = new Scanner(System.in);
        // Replace these two lines.
        System.err.println("this program is not written yet");
        System.exit(78);
    }
}
