//! The messages between the page, its worker, and a page that embeds it. `messages.d.ts` declares
//! the same types for the scripts, and a test keeps it in sync.

#[cfg(feature = "catalogue")]
pub mod catalogue;
pub mod embed;
#[cfg(feature = "bots")]
mod tasks;
pub mod worker;

#[cfg(test)]
mod tests {
    use ts_rs::TS;

    use crate::embed::{Call, FrameMessage, Method};

    /// `XENOBOARD_WRITE=1` regenerates the file.
    #[test]
    fn typescript_declarations_are_up_to_date() {
        let config = ts_rs::Config::default();
        let declarations =
            [Method::decl(&config), Call::decl(&config), FrameMessage::decl(&config)];
        let exports: String =
            declarations.iter().map(|declaration| format!("\nexport {declaration}\n")).collect();
        let expected = format!("// Written from src/embed.rs by this crate's test.\n{exports}");
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/messages.d.ts");
        if std::env::var_os("XENOBOARD_WRITE").is_some() {
            std::fs::write(path, &expected).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
    }
}
