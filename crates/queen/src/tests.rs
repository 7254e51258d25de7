use super::solve;
use shared_io::run_str;

#[test]
fn the_terminator_is_optional_and_ends_the_input() {
    assert_eq!(run_str("", solve).unwrap(), "");
    assert_eq!(run_str("1 1 2 3", solve).unwrap(), "2\n");
    assert_eq!(run_str("1 1 2 3\n0 0 0 0\njunk", solve).unwrap(), "2\n");
}

#[test]
fn squares_off_the_board_are_refused() {
    for input in ["9 1 1 1", "1 0 1 1", "1 1 9 1", "1 1 1 0", "0 1 1 1", "0 0 0 1", "1 1 1"] {
        assert!(run_str(input, solve).is_err(), "{input}");
    }
}
