//! The stdin protocol: bytes in, bytes out, no I/O and no heap.
//!
//! The checked [`Reader`] defines what any input means. A [`Session`] gives runs of plain lines
//! to the fast paths, which validate every byte too and stop at the first thing that is unusual.

mod answers;
mod decode;
mod error;
mod excerpt;
mod kernel;
mod limits;
mod reader;
mod session;

pub use answers::{MAX_INPUT, Workspace};
pub use decode::characters;
pub use error::InputError;
pub use excerpt::Escaped;
pub use kernel::Kernel;
pub use reader::{Dialect, Numeral, Reader, Titles, Token};
pub use session::Session;
