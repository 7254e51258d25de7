import java.io.*;
import java.util.*;

// Accepts an output by ending, or rejects it with `wrong("why")`.
public class Main {
    static void wrong(String why) {
        System.err.println(why);
        System.exit(1);
    }

    public static void main(String[] args) throws IOException {
        Scanner input = new Scanner(new File(args[0]));
        Scanner output = new Scanner(new File(args[1]));
        Scanner answer = new Scanner(new File(args[2]));
        // Replace these two lines.
        System.err.println("this program is not written yet");
        System.exit(78);
    }
}
