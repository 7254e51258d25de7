pub fn run(_: &crate::cli::Bench) -> anyhow::Result<crate::judge::Status> {
    todo!()
}
