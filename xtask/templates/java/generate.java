import java.io.*;
import java.util.*;

// Prints one input. Draw every choice from `random`, so that a seed always gives the same input.
public class Main {
    public static void main(String[] args) throws IOException {
        SplittableRandom random = new SplittableRandom(Long.parseLong(args[0]));
        // Replace these two lines.
        System.err.println("this program is not written yet");
        System.exit(78);
    }
}
