// {{title}}
// {{url}}

fn main() {
    todo!("read the input, and print the answer")
}
