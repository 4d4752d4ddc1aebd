//! The stdin protocol: bytes in, bytes out, no I/O and no heap.
//!
//! The checked [`Reader`] defines what any input means. A [`Session`] gives runs of plain lines
//! to the fast paths, which validate every byte too and stop at the first thing that is unusual.

mod answers;
mod decode;
mod excerpt;
mod fast;
mod fault;
mod reader;
mod session;
mod strict;

pub use answers::{MAX_INPUT, Workspace};
pub use decode::characters;
pub use excerpt::Escaped;
pub use fast::Path;
pub use fault::Fault;
pub use reader::{Dialect, Numeral, Reader, Titles, Token};
pub use session::Session;
