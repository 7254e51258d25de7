pub fn run(_: &crate::cli::New) -> anyhow::Result<crate::judge::Status> {
    todo!()
}
pub fn listen(_: &crate::cli::Listen) -> anyhow::Result<crate::judge::Status> {
    todo!()
}
