/// Where a game is being shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HostContext {
    Site,
    /// In an iframe on a third-party page.
    Embed,
}
