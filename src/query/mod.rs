//! The stdin protocol: bytes in, bytes out, no I/O and no heap.
//!
//! The checked reader finds the numbers in any input, and the [`Protocol`] gives them their
//! meaning. Together they define the behaviour. A [`Session`] hands runs of plain piles to a
//! [`Kernel`], which is much faster and stops at the first byte that is unusual.

mod answers;
mod class;
mod decode;
mod error;
mod excerpt;
mod kernel;
mod limits;
mod lines;
mod protocol;
mod reader;
mod session;
mod spell;

pub use answers::{MAX_INPUT, Workspace};
pub use error::InputError;
pub use excerpt::Escaped;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unused_imports, reason = "only the library uses it")]
pub(crate) use kernel::Features;
pub use kernel::Kernel;
#[allow(unused_imports, reason = "only the program uses it")]
pub(crate) use kernel::SignalStack;
pub use limits::Limits;
pub use protocol::{Protocol, Respondent};
pub use reader::{Numeral, Token};
pub use session::{Ahead, Session};
