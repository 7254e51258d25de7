pub fn run(_: &crate::cli::Bundle) -> anyhow::Result<crate::judge::Status> {
    todo!()
}
